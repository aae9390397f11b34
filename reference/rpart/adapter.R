# Puts rpart behind id3check's R bridge.

# A negative cp keeps every split. At 0, it still removes those that mend no training error.
in_full <- function(data, queries) {
  reply_of(data, queries,
    parms = list(split = "information"),
    control = rpart::rpart.control(minsplit = 2, minbucket = 1, cp = -1, xval = 0)
  )
}

# The R article passes no options.
with_defaults <- function(data, queries) reply_of(data, queries)

reply_of <- function(data, queries, ...) {
  features <- names(data)[-ncol(data)]
  classes <- sort(unique(data[[ncol(data)]]))
  # A formula cannot hold every name, and a factor loses a class called NA.
  names(queries) <- sprintf("x%d", seq_along(features))
  names(data) <- c(names(queries), "class")
  data$class <- factor(match(data$class, classes))

  model <- rpart::rpart(class ~ ., data = data, method = "class", ...)
  predicted <- if (nrow(queries) > 0) as.integer(predict(model, queries, type = "class"))
  list(
    tree = tree_of(model, setNames(features, names(queries)), classes),
    predictions = classes[predicted],
    version = paste("rpart", utils::packageVersion("rpart"))
  )
}

# The frame has a row for each node, and the children of node n are 2n and 2n + 1.
tree_of <- function(model, features, classes) {
  frame <- model$frame
  numbers <- as.numeric(rownames(frame))
  is_split <- frame$var != "<leaf>"
  # In `splits`, a node's own split is followed by its competitors and its surrogates.
  first_split <- cumsum(c(1, is_split + frame$ncompete + frame$nsurrogate))

  node <- function(number) {
    row <- match(number, numbers)
    if (!is_split[row]) return(list(label = classes[frame$yval[row]]))
    split <- model$splits[first_split[row], ]
    children <- lapply(2 * number + 0:1, node)
    if (split[["ncat"]] > 0) children <- rev(children) # the left child is x >= t
    list(
      feature = features[[frame$var[row]]], threshold = split[["index"]], equal = "above",
      below = children[[1]], above = children[[2]]
    )
  }
  node(1)
}
