# Words an error: whose it is, and where in the user's code it was raised.

LOGGED_PLACES <- 8

# Returns list(kind, text), where the kind is one of those in session.py.
failure_of <- function(message, calls, code) {
  message <- one_line(message)
  places <- unique(places_of(calls), fromLast = TRUE)
  if (grepl("^C stack usage|stack overflow|infinite recursion", message)) {
    message <- "R's stack is full, so the recursion may be endless"
    # R may have kept no calls. The function that was called is then the best guess.
    start <- attr(get0(sub("[(].*", "", code), globalenv()), "srcref")
    if (length(places) == 0 && is_in_own_file(start)) places <- place_text(start)
  }
  if (length(places) > 0) {
    cat(message, paste("  at", rev(places)), sep = "\n", file = stderr())
    message <- sprintf("%s (%s)", message, places[length(places)])
  }

  failure <- function(kind, ...) list(kind = kind, text = paste0(..., message))
  name <- first_match("^(?:object|could not find function) ['\"](.*?)['\"]", message)
  suspects <- if (may_want_a_package(message, calls)) state$packages
  packages <- union(missing_package(message), suspects)
  homes <- if (length(name) > 0) files_that_define(name)
  if (length(homes) > 0) {
    # neighbours.py did not take it: in a folder of submissions, it would be another author's.
    advice <- sprintf("If that is part of it, add source(\"%s\") at its top: ", homes[1])
    failure("lacking", "It needs the function ", name, ", which ", homes[1], " defines. ", advice)
  } else if (length(packages) > 0) {
    advice <- sprintf("In R, run install.packages(%s). ", deparse1(packages))
    lack <- sprintf("It needs an R package that is not installed (%s). ", toString(packages))
    failure("lacking", lack, advice, "The error: ")
  } else if (grepl("CPU time limit", message)) {
    failure("slow")
  } else if (length(places) == 0 || is_misspelt(name, code)) {
    failure("blocked", "R cannot make the call: ")
  } else if (length(name) > 0 && (name %in% state$unset || state$has_lost_a_file)) {
    failure("blocked", "it may need a statement that was passed over: ")
  } else {
    failure(if (startsWith(message, "id3check ")) "blocked" else "error")
  }
}

# The R files beside the program that define a function of this name, but for those that it sources.
files_that_define <- function(name) {
  folder <- dirname(state$file)
  defines_it <- function(file) {
    lines <- gsub("\\s", "", valid_text(readLines(file.path(folder, file), warn = FALSE)))
    any(outer(lines, paste0(name, c("<-", "="), "function("), startsWith))
  }
  files <- setdiff(list.files(folder, "[.][Rr]$"), state$files)
  Filter(defines_it, files[utils::file_test("-f", file.path(folder, files))])
}

# A call that the user wrote may name a variable that id3check does not give.
is_misspelt <- function(name, code) {
  given <- c("data", "X", "y", "names", "target", "queries", "formula", "node", "tree", "query",
             "model")
  any(name %in% setdiff(all.names(str2lang(code)), given))
}

# Without dplyr, filter() is found, but is the one for time series.
may_want_a_package <- function(message, calls) {
  is_filter <- function(call) identical(call[[1]], quote(filter))
  is_unknown <- grepl("^could not find function|^object 'Node' not", message)
  is_unknown || any(vapply(calls, is_filter, TRUE))
}

missing_package <- function(message) first_match("there is no package called .([\\w.]+)", message)

first_match <- function(pattern, text) {
  regmatches(text, regexec(pattern, text, perl = TRUE))[[1]][-1]
}

one_line <- function(text) trimws(gsub("\\s*\n\\s*", " ", valid_text(paste(text, collapse = " "))))

places_of <- function(calls) {
  own <- Filter(function(call) is_in_own_file(attr(call, "srcref")), calls)
  own <- utils::tail(own, LOGGED_PLACES)
  places <- character()
  for (position in seq_along(own)) {
    place <- attr(own[[position]], "srcref")
    line <- line_of(own[[position]], place)
    # Without a line, a call adds nothing to the one before it in the same function.
    is_news <- position == 1 || !identical(place, attr(own[[position - 1]], "srcref"))
    if (is.na(line) && is_news) line <- place[1]
    if (!is.na(line)) places <- c(places, place_text(place, line))
  }
  places
}

# Neither these files nor installed packages keep their source.
is_in_own_file <- function(place) {
  !is.null(place) && !attr(place, "srcfile")$filename %in% c("", "<text>")
}

# For a call in an argument, compiled code knows only the function around it. So look for its text.
line_of <- function(call, place) {
  squeezed <- function(text) gsub("\\s", "", valid_text(text))
  lines <- squeezed(as.character(place))
  if (!startsWith(lines[1], "function(")) return(place[1])
  attributes(call) <- NULL
  found <- grep(squeezed(deparse(call, nlines = 1)), lines, fixed = TRUE)
  if (length(found) == 1) place[1] + found - 1 else NA
}

place_text <- function(place, line = place[1]) {
  file <- attr(place, "srcfile")
  holds_it <- function(definition) {
    span <- attr(definition, "srcref")
    identical(attr(span, "srcfile"), file) && span[1] <= line && line <= span[3]
  }
  holder <- utils::head(names(Filter(holds_it, own_functions())), 1)
  toString(c(basename(file$filename), paste("line", line), sprintf("in %s", holder)))
}
