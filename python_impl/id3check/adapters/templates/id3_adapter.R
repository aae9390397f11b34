# An id3check adapter. `data` is a data frame of text with the class last; `queries` has no class.
fit <- function(data, queries) {
  # YOUR CODE HERE: source() your ID3 at the top of this file and call it in place of example_id3.
  # A node is list(label = class) or list(feature = name, branches = list(value = node, ...)).
  # To have predictions judged too, add `predictions`: one for each row of `queries`.
  list(tree = example_id3(data[-ncol(data)], data[[ncol(data)]]))
}

example_id3 <- function(features, labels) {
  classes <- unique(labels)
  if (length(classes) == 1 || ncol(features) == 0) {
    return(list(label = classes[which.max(tabulate(match(labels, classes)))]))
  }
  bits <- function(part) {
    counts <- tabulate(match(part, unique(part)))
    sum(counts * log2(length(part) / counts))
  }
  best <- which.min(sapply(features, function(column) sum(sapply(split(labels, column), bits))))
  branches <- lapply(split(seq_along(labels), features[[best]]), function(rows) {
    example_id3(features[rows, -best, drop = FALSE], labels[rows])
  })
  list(feature = names(features)[best], branches = branches)
}
