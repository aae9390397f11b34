# Words an error: whose it is, and where in the user's code it was raised.

LOGGED_PLACES <- 8

failure_of <- function(message, calls, code) {
  places <- Filter(is_in_own_file, lapply(utils::tail(calls, 200), attr, "srcref"))
  if (length(places) == 0) {
    # When the stack is full, R keeps no calls. The function that was called is the best guess.
    called <- get0(sub("[(].*", "", code), globalenv())
    places <- Filter(is_in_own_file, list(attr(called, "srcref")))
  }
  places <- unique(vapply(utils::tail(places, LOGGED_PLACES), place_text, ""))
  message <- sub("^C stack usage +[0-9]+ is", "endless recursion? The C stack is", message)
  if (length(places) > 0) {
    cat(message, paste("  at", places), sep = "\n", file = stderr())
    message <- sprintf("%s (%s)", message, places[length(places)])
  }

  packages <- missing_package(message)
  if (grepl("^could not find function", message)) packages <- state$packages
  if (length(packages) > 0) {
    text <- "It needs an R package that is not installed (%s): %s"
    return(list(blocked = sprintf(text, toString(packages), message), lacking = TRUE))
  }
  if (is_for_want_of_a_statement(message)) {
    return(list(blocked = paste("it needs a statement that was passed over:", message)))
  }
  list(error = message)
}

is_for_want_of_a_statement <- function(message) {
  name <- first_match("^(?:object|could not find function) ['\"](.*?)['\"]", message)
  length(name) > 0 && (name %in% state$unset || isTRUE(state$lost_source))
}

missing_package <- function(message) first_match("there is no package called .([\\w.]+)", message)

first_match <- function(pattern, text) {
  regmatches(text, regexec(pattern, text, perl = TRUE))[[1]][-1]
}

one_line <- function(text) trimws(gsub("\\s*\n\\s*", " ", valid_text(paste(text, collapse = " "))))

# Neither these files nor installed packages keep their source.
is_in_own_file <- function(place) {
  !is.null(place) && grepl("[.]r$", attr(place, "srcfile")$filename, ignore.case = TRUE)
}

place_text <- function(place) {
  file <- attr(place, "srcfile")
  holds_it <- function(definition) {
    span <- attr(definition, "srcref")
    identical(attr(span, "srcfile"), file) && span[1] <= place[1] && place[1] <= span[3]
  }
  holder <- utils::head(names(Filter(holds_it, own_functions())), 1)
  toString(c(basename(file$filename), paste("line", place[1]), sprintf("in %s", holder)))
}
