# An ID3, and a tree for a forest that draws its root.
bits <- function(y) sum(table(y) * log2(length(y) / table(y)))

build_tree <- function(data) {
  y <- data[[ncol(data)]]
  if (length(unique(y)) == 1 || ncol(data) == 1) return(names(which.max(table(y))))
  best <- names(which.min(sapply(data[-ncol(data)], function(x) sum(tapply(y, x, bits)))))
  list(on = best, kids = lapply(split(data[names(data) != best], data[[best]]), build_tree))
}

bagged_tree <- function(data) {
  drawn <- sample(head(names(data), -1), 1)
  list(on = drawn, kids = lapply(split(data[names(data) != drawn], data[[drawn]]), build_tree))
}
