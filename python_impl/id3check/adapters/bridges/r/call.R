# Makes a call, which is a line of R such as id3(data, target, names).

# Returns list(failure, tree, variables).
fit <- function(code, column_names, cells, query_cells, query_count, as_factors, seconds) {
  last <- length(column_names)
  data <- frame_of(cells, column_names, length(cells) / last)
  if (as_factors) data[] <- lapply(data, function(column) factor(column, exclude = NULL))
  variables <- list2env(parent = globalenv(), list(
    data = data,
    X = data[-last],
    y = data[[last]],
    names = column_names[-last],
    target = column_names[last],
    queries = frame_of(query_cells, column_names[-last], query_count)
  ))
  delayedAssign("formula", eval(call("~", as.name(column_names[last]), quote(.))),
                assign.env = variables)
  delayedAssign("node", data.tree::Node$new("tree"), assign.env = variables)

  outcome <- attempt(code, variables, seconds)
  # A function that is given a node fills it in, and may return anything.
  if (is.null(outcome$failure) && "node" %in% all.vars(str2lang(code))) {
    outcome$value <- variables$node
  }
  list(outcome$failure, outcome$value, variables)
}

predict_each <- function(code, fitted, seconds) {
  variables <- new.env(parent = fitted[[3]])
  variables$tree <- fitted[[2]]
  queries <- fitted[[3]]$queries
  answers <- list()
  for (row in seq_len(nrow(queries))) {
    variables$query <- queries[row, , drop = FALSE]
    outcome <- attempt(code, variables, seconds)
    if (identical(outcome$is_late, TRUE)) return(rep(list(outcome$failure), nrow(queries)))
    answers[row] <- list(if (is.null(outcome$failure)) one_answer(outcome$value) else outcome$failure)
  }
  answers
}

one_answer <- function(value) if (is.list(value) && length(value) == 1) value[[1]] else value

# data.frame() would mend awkward names, and cannot make rows without columns.
frame_of <- function(cells, column_names, rows) {
  cells <- matrix(cells, nrow = rows, ncol = length(column_names), byrow = TRUE)
  columns <- lapply(seq_along(column_names), function(column) cells[, column])
  structure(columns, names = column_names, row.names = seq_len(rows), class = "data.frame")
}

# Returns list(value = ) or list(failure = ).
attempt <- function(code, variables, seconds) {
  calls <- list()
  on.exit(setTimeLimit())
  tryCatch(
    withCallingHandlers(
      {
        setTimeLimit(cpu = seconds)
        list(value = eval(str2lang(code), variables))
      },
      error = function(failure) calls <<- sys.calls()
    ),
    error = function(failure) {
      setTimeLimit()
      message <- one_line(conditionMessage(failure))
      list(failure = failure_of(message, calls, code), is_late = grepl("CPU time limit", message))
    }
  )
}
