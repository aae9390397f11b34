# The R side of neighbours.py. Of a file beside the program, only definitions and library() run.

# NULL if it cannot be parsed.
describe_file <- function(file) {
  statements <- statements_of(file)
  if (is.character(statements)) return(NULL)
  functions <- functions_of(statements)
  list(
    file = file, script = script_of(statements),
    functions = unname(Map(describe, names(functions), functions))
  )
}

functions_of <- function(statements) {
  functions <- list()
  for (statement in Filter(defines_a_function, as.list(statements))) {
    functions[[as.character(statement[[2]])]] <- eval(statement[[3]], globalenv())
  }
  functions
}

borrow <- function(file, name) {
  state$globals[[name]] <- functions_of(statements_of(file))[[gsub("`", "", name)]]
  assign(name, state$globals[[name]], globalenv())
  load_packages_of(file)
}

load_packages_of <- function(file) {
  statements <- statements_of(file)
  for (place in seq_along(statements)) {
    statement <- statements[[place]]
    if (is.call(statement) && deparse(statement[[1]])[1] %in% c("library", "require")) {
      run_statement(statement, attr(statements, "srcref")[[place]], file, Inf)
    }
  }
}

is_defined <- function(name) exists(name, globalenv())

is_installed <- function(package) nzchar(system.file(package = package))
