# Loads the user's file one statement at a time, and passes over the statements that fail.

# What loading found: the packages that are missing, and the variables that were never set.
state <- new.env()

load_program <- function(file) {
  options(keep.source = TRUE, device = function(...) grDevices::pdf(NULL))
  attach(refusals(), name = "id3check", warn.conflicts = FALSE)
  state$file <- basename(file)
  # Like Rscript, and unlike source(encoding = ), this is not stopped by a Latin-1 byte.
  lines <- sub("^\ufeff", "", valid_text(readLines(file, warn = FALSE)))
  statements <- tryCatch(
    parse(text = lines, srcfile = srcfilecopy(state$file, lines)),
    error = conditionMessage
  )
  if (is.character(statements)) {
    return(list(error = sub("^(.*?):(\\d+):\\d+: ([^\n]*).*", "\\3 (\\1, line \\2)", statements)))
  }

  scratch <- setwd(dirname(file))
  failures <- Map(run_statement, statements, attr(statements, "srcref"))
  setwd(scratch)
  list(
    version = paste("R", getRversion()),
    passed_over = as.list(unlist(failures, use.names = FALSE)),
    functions = unname(Map(describe, names(own_functions()), own_functions()))
  )
}

# A script may do these things, but not while it is judged.
refusals <- function() {
  refused <- c("install.packages", "quit", "q", "readline", "file.choose", "View")
  sapply(refused, function(name) function(...) stop("id3check does not run ", name, "()"))
}

run_statement <- function(statement, place) {
  note_package <- function(condition) {
    state$packages <- union(state$packages, missing_package(conditionMessage(condition)))
  }
  tryCatch(
    {
      withCallingHandlers(eval(statement, globalenv()), warning = note_package)
      NULL
    },
    error = function(failure) {
      note_package(failure)
      if (is.call(statement) && deparse(statement[[1]])[1] %in% c("<-", "=", "<<-")) {
        state$unset <- c(state$unset, all.vars(statement[[2]]))
      }
      state$lost_source <- isTRUE(state$lost_source) || "source" %in% all.names(statement)
      sprintf("%s (%s, line %d)", one_line(conditionMessage(failure)), state$file, place[1])
    }
  )
}

own_functions <- function() {
  Filter(function(item) typeof(item) == "closure", as.list(globalenv(), sorted = TRUE))
}

describe <- function(name, definition) {
  parameters <- as.list(formals(definition))
  parameters <- parameters[names(parameters) != "..."]
  is_required <- vapply(parameters, identical, TRUE, quote(expr = ))
  # A variable called `tree` is no call of a function called `tree`.
  mentions <- setdiff(all.names(body(definition)), names(parameters))
  list(
    deparse(as.name(name), backtick = TRUE),
    as.list(names(parameters)[is_required]),
    as.list(names(parameters)[!is_required]),
    as.list(mentions)
  )
}
