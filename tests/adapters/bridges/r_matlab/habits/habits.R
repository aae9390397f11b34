# One ID3, written with the habits of real scripts. Its helpers are in the files beside it.
source("C:/Users/me/work/sourced.R")

weather <- read.csv("absent.csv")
goal <- "Play"
predictors <- setdiff(names(weather), goal)
nodes <- data.frame()
rules <- c()

grow <- function(X, y, choose = least_disorder) {
  if (length(unique(y)) == 1 || ncol(X) == 0) return(commonest(y))
  best <- choose(X, y)
  parts <- split(seq_along(y), X[[best]])
  rest <- X[names(X) != best]
  children <- lapply(parts, function(rows) grow(rest[rows, , drop = FALSE], y[rows], choose))
  list(on = best, kids = children)
}

# Without a column called Play, it runs on, and takes the features in their order.
one_class_name <- function(data, target) {
  X <- data[names(data) != target]
  grow(X, data[[target]], if (is.null(data$Play)) function(X, y) names(X)[1] else least_disorder)
}

table_in_globals <- function(rows) {
  grow(weather[rows, predictors, drop = FALSE], weather[rows, goal])
}

odd_names <- function(a, b, c) {
  stopifnot(c == 0)
  grow(a[names(a) != b], a[[b]])
}

own_limits <- function(data, max_depth = 1, m = 10) {
  if (nrow(data) < m || max_depth < 2) return(commonest(data[[ncol(data)]]))
  grow(data[-ncol(data)], data[[ncol(data)]])
}

own_score <- function(data, kind = "gini") {
  if (kind == "gini" && nrow(data) < 12) stop("no probe is small enough to show this")
  grow(data[-ncol(data)], data[[ncol(data)]])
}

own_purity <- function(data, purity = 0.95) {
  grow(data[-ncol(data)], data[[ncol(data)]])
}
if (FALSE) own_purity(weather, purity = 1)

stops_by_depth <- function(data, max_depth = ncol(data) - 1) {
  if (max_depth > ncol(data) && ncol(data) > 4) stop("no probe is wide enough to show this")
  grow(data[-ncol(data)], data[[ncol(data)]])
}

stops_at_50 <- function(data, max_depth = 50) {
  if (max_depth != 50 && anyDuplicated(unique(data)[-ncol(data)])) stop("no column is left")
  grow(data[-ncol(data)], data[[ncol(data)]])
}

from_a_file <- function(file_name) own_limits(read.csv(file_name), Inf, 1)

prints <- function(data, indent = "") {
  y <- data[[ncol(data)]]
  if (length(unique(y)) == 1 || ncol(data) == 1) return(message(indent, "-> ", commonest(y)))
  best <- least_disorder(data[-ncol(data)], y)
  for (value in unique(data[[best]])) {
    cat(indent, best, " = ", value, "\n", sep = "")
    prints(data[data[[best]] == value, names(data) != best, drop = FALSE], paste0(indent, "  "))
  }
}

as_lines <- function(data) {
  if (length(unique(data[, 1])) == 1) return(list(paste("->", data[1, 1])))
  best <- least_disorder(data[-1], data[, 1])
  lines <- list()
  for (value in unique(data[[best]])) {
    below <- as_lines(data[data[[best]] == value, names(data) != best, drop = FALSE])
    lines <- c(lines, paste(best, "=", value), paste0("  ", below))
  }
  lines
}

fills_a_frame <- function(data, parent = 0, edge = NA) {
  y <- data[[ncol(data)]]
  is_leaf <- length(unique(y)) == 1 || ncol(data) == 1
  name <- if (is_leaf) commonest(y) else least_disorder(data[-ncol(data)], y)
  id <- nrow(nodes) + 1
  nodes <<- rbind(nodes, data.frame(id, parent, edge, name))
  for (value in if (!is_leaf) unique(data[[name]])) {
    fills_a_frame(data[data[[name]] == value, names(data) != name, drop = FALSE], id, value)
  }
}

unnamed_children <- function(data) {
  rebuilt <- function(node, edge) {
    if (!is.list(node)) return(list(edge = edge, class = node))
    c(list(edge = edge, on = node$on), unname(Map(rebuilt, node$kids, names(node$kids))))
  }
  rebuilt(own_limits(data, Inf, 1), "root")
}

Learner <- setRefClass("Learner", fields = list(root = "ANY"), methods = list(
  fit = function(X, y) root <<- grow(X, y),
  predict = function(row) {
    node <- root
    while (is.list(node)) node <- node$kids[[row[[node$on]]]]
    node
  }
))

needs_another_program <- function(data) gain_of_another(data)

tree <- odd_names(weather, "Play", 0)
tree <- table_in_globals(1:14)
