# The R side of r.py. Base R only, so that the user needs no package.

load_function <- function(file, name) {
  source(file, chdir = TRUE, encoding = "UTF-8")
  get(name, envir = globalenv(), mode = "function")
}

# Calls fit(data) or fit(data, queries) and returns its answer as JSON.
call_function <- function(fit, column_names, cells, labels, query_cells, query_count) {
  features <- column_names[-length(column_names)]
  data <- frame_of(c(columns_of(cells, length(features)), list(labels)), column_names, length(labels))
  queries <- frame_of(columns_of(query_cells, length(features)), features, query_count)

  tryCatch(
    reply_json(if (takes_queries(fit)) fit(data, queries) else fit(data)),
    error = function(failure) object_json(c(error = value_json(conditionMessage(failure))))
  )
}

columns_of <- function(cells, count) {
  lapply(seq_len(count), function(column) cells[(seq_along(cells) - column) %% count == 0])
}

# data.frame() would mend awkward names, and cannot make rows without columns.
frame_of <- function(columns, column_names, rows) {
  structure(columns, names = column_names, row.names = seq_len(rows), class = "data.frame")
}

takes_queries <- function(fit) {
  parameters <- formals(fit)
  length(parameters) > 1 && names(parameters)[2] != "..." &&
    (identical(parameters[[2]], quote(expr = )) || names(parameters)[2] == "queries")
}

reply_json <- function(result) {
  if (is.null(result)) stop("the function returned NULL rather than a tree")
  if (!any(c("tree", "predictions", "error", "unsupported") %in% names(result))) {
    result <- list(tree = result)
  }
  result <- Filter(Negate(is.null), result)
  fields <- vapply(names(result), function(key) {
    value <- result[[key]]
    switch(key,
      tree = node_json(value),
      predictions = array_json(vapply(as.list(value), prediction_json, "")),
      gains = object_json(vapply(as.list(value), value_json, "")),
      value_json(value)
    )
  }, "")
  object_json(c(version = value_json(paste("R", getRversion())), fields))
}

node_json <- function(node) {
  if (!is.list(node)) node <- list(label = node)
  if (!is.null(node[["feature"]]) && is.list(node[["branches"]])) {
    branches <- node[["branches"]]
    if (length(branches) > 0 && is.null(names(branches))) stop("branches must be named by value")
    pairs <- vapply(seq_along(branches), function(i) {
      array_json(c(value_json(names(branches)[i]), node_json(branches[[i]])))
    }, "")
    object_json(c(feature = value_json(node[["feature"]]), branches = array_json(pairs)))
  } else if ("label" %in% names(node)) {
    object_json(c(label = value_json(node[["label"]])))
  } else {
    stop("a node must be list(label = ...) or list(feature = ..., branches = list(...))")
  }
}

prediction_json <- function(prediction) {
  if (!inherits(prediction, "error")) return(value_json(prediction))
  object_json(c(error = value_json(conditionMessage(prediction))))
}

value_json <- function(value) {
  if (length(value) > 1) stop("expected one value, but got ", length(value))
  if (length(value) == 0) return("null")
  if (is.numeric(value)) return(if (is.finite(value)) sprintf("%.17e", as.double(value)) else "NaN")
  if (is.na(value)) return("null")
  points <- utf8ToInt(enc2utf8(as.character(value)))
  characters <- intToUtf8(points, multiple = TRUE)
  special <- points < 32 | characters %in% c("\"", "\\")
  characters[special] <- sprintf("\\u%04x", points[special])
  paste0("\"", paste(characters, collapse = ""), "\"")
}

array_json <- function(items) paste0("[", paste(items, collapse = ","), "]")

object_json <- function(fields) {
  keys <- vapply(names(fields), value_json, "")
  paste0("{", paste(keys, fields, sep = ":", collapse = ","), "}")
}
