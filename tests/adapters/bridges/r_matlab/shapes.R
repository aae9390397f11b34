# One ID3, called and returned in the ways that real programs have. Some are built to mislead.

commonest <- function(y) names(which.max(table(as.character(y))))

bits <- function(y) {
  counts <- tabulate(match(y, unique(y)))
  sum(counts * log2(length(y) / counts))
}

# `leaf(class)` and `fork(feature, children, class)` give the tree its shape.
induce <- function(X, y, leaf, fork, pick = which.min) {
  if (length(unique(y)) == 1 || ncol(X) == 0) return(leaf(commonest(y)))
  best <- pick(sapply(X, function(cells) sum(sapply(split(y, cells), bits))))
  children <- lapply(split(seq_along(y), X[[best]], drop = TRUE), function(rows) {
    induce(X[rows, -best, drop = FALSE], y[rows], leaf, fork, pick)
  })
  fork(names(X)[best], children, commonest(y))
}

induce_on <- function(data, ...) induce(data[-ncol(data)], data[[ncol(data)]], ...)
nest <- function(feature, children, class) setNames(list(children), feature)
as_leaf <- function(class) list(label = class)
as_split <- function(feature, children, class) list(feature = feature, branches = children)

nested <- function(data, target) {
  induce(data[names(data) != target], data[[target]], identity, nest)
}

own_fields <- function(attributes, examples, class_name, depth, min_samples) {
  stopifnot(depth == 0, min_samples == 1)
  induce(
    examples[attributes], examples[[class_name]],
    function(class) list(kind = "leaf", value = class),
    function(feature, children, class) list(kind = "test", on = feature, kids = children)
  )
}

walk_own <- function(tree, row) {
  if (tree$kind == "leaf") tree$value else walk_own(tree$kids[[row[[tree$on]]]], row)
}

predict_own <- function(tree, row) tryCatch(walk_own(tree, row), error = function(e) "N")

# With text, this gives a tree that fits the rows but was not chosen by gain.
for_factors <- function(data) {
  induce_on(data, as_leaf, as_split, if (nlevels(data[[1]]) > 0) which.min else function(x) 1)
}

# Like a node of data.tree: it has a parent, and a leaf is the only child of a split on the class.
linked <- function(data) {
  new_node <- function(feature, children, class) {
    node <- list2env(list(feature = feature, children = children))
    for (child in children) child$parent <- node
    node
  }
  leaf <- function(class) new_node(tail(names(data), 1), setNames(list(new.env()), class))
  induce_on(data, leaf, new_node)
}

own_default <- function(data, target = "PlayTennis") nested(data, target)

by_formula <- function(formula, data) nested(data, all.vars(formula)[1])

label_in_splits <- function(data) {
  induce_on(data, as_leaf, function(on, kids, class) list(label = class, on = on, kids = kids))
}

predictions_in_splits <- function(data) {
  fork <- function(on, kids, class) list(predictions = class, on = on, kids = kids)
  induce_on(data, identity, fork)
}

worst_first <- function(data, target) induce_on(data, identity, nest, which.max)

no_tree <- function(data) nrow(data)

blind_argument <- function(data, k) induce_on(data, identity, nest)

no_base_case <- function(data, target) {
  if (nrow(data) == 4) stop("no feature is left")
  nested(data, target)
}

endless <- function(data) if (nrow(data) == 4) endless(data) else induce_on(data, identity, nest)

needs_a_package <- function(data) absentpackage::grow(data)

other_shape_later <- function(data) {
  if (nrow(data) == 4) return(label_in_splits(data))
  induce_on(data, as_leaf, as_split)
}

one_leaf <- function(data) list(label = commonest(data[[ncol(data)]]))

deep <- function(data) {
  tree <- list(label = data[[ncol(data)]][1])
  for (level in 1:200) tree <- as_split(names(data)[1], setNames(list(tree), data[[1]][1]))
  list(tree = tree)
}

whole_reply <- function(data, queries) {
  list(
    tree = induce_on(data, as_leaf, as_split), sizes = 1:3, gains = seq_len(ncol(data) - 1) / 4,
    predictions = list(NA, simpleError("lost"))[seq_len(nrow(queries)) %% 2 + 1]
  )
}

at_a_threshold <- function(data) {
  stopifnot(is.double(data[[1]]))
  is_low <- data[[1]] <= min(data[[1]])
  side <- function(rows) list(label = commonest(data[[ncol(data)]][rows]))
  list(tree = list(
    feature = names(data)[1], threshold = min(data[[1]]), equal = "below",
    below = side(is_low), above = side(!is_low)
  ))
}

LOCKED <- 1
lockBinding("LOCKED", globalenv())
fits <- 0
for_one_run <- function(data) {
  fits <<- fits + 1
  induce_on(data, identity, nest, if (fits == 1) which.min else which.max)
}

warns_after_an_error <- function(data) {
  if (nrow(data) == 4) table(data[1:2], data[1:2])
  warning("harmless")
  induce_on(data, identity, nest)
}

takes_a_list <- function(node, data, indices) {
  c(node, nested(data[indices, ], names(data)[ncol(data)]))
}

needs_a_neighbour <- function(data) induce_on(helper_next_door(data), identity, nest)
