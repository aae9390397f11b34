# Describes functions, classes and scripts as text, for functions.py and neighbours.py.

describe <- function(name, definition) {
  parameters <- as.list(formals(definition))
  parameters <- parameters[names(parameters) != "..."]
  is_required <- vapply(parameters, identical, TRUE, quote(expr = ))
  code <- c(parameters[!is_required], list(body(definition)))
  list(
    name = deparse(as.name(name), backtick = TRUE),
    required = as.list(names(parameters)[is_required]),
    optional = lapply(parameters[!is_required], text_of),
    # A variable called `tree` is no call of a function called `tree`.
    mentions = as.list(setdiff(unlist(lapply(code, all.names)), names(parameters))),
    code = paste(vapply(code, text_of, ""), collapse = "\n")
  )
}

text_of <- function(code) {
  paste(deparse(code, width.cutoff = 500, control = "showAttributes"), collapse = "\n")
}

defines_a_function <- function(statement) {
  is_call_of <- function(code, names) is.call(code) && deparse(code[[1]])[1] %in% names
  is_call_of(statement, c("<-", "=")) && is.name(statement[[2]]) &&
    is_call_of(statement[[3]], "function")
}

script_of <- function(statements) {
  others <- Filter(Negate(defines_a_function), as.list(statements))
  paste(vapply(others, text_of, ""), collapse = "\n")
}

# R6 classes and reference classes.
own_classes <- function() {
  classes <- Map(function(name, generator) {
    private <- list()
    if (inherits(generator, "R6ClassGenerator")) {
      public <- generator$public_methods
      private <- generator$private_methods
    } else if (inherits(generator, "refObjectGenerator")) {
      class <- attr(generator, "className")
      is_own <- function(method) isTRUE(attr(method, "refClassName") == class)
      public <- Filter(is_own, as.list(methods::getClass(class)@refMethods))
    } else {
      return(NULL)
    }
    described <- function(methods) unname(Map(describe, names(methods), methods))
    list(name = name, public = described(public), private = described(private))
  }, ls(globalenv()), mget(ls(globalenv()), globalenv()))
  unname(Filter(Negate(is.null), classes))
}
