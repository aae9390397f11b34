# Puts the R article's program, port or listing, behind id3check's R bridge.

listing <- Sys.getenv("ID3_LISTING")
source(if (nzchar(listing)) file.path(listing, "listing.R") else "port.R", encoding = "UTF-8")

as_published <- function(data) run_program(data, with_numbers(data))

# ID3_KEEP_FAULT leaves one fault in, to show it alone. A listing has no switches for repairs.
with_repairs <- function(data) {
  if (!nzchar(listing)) repairs <<- setdiff(FAULTS, Sys.getenv("ID3_KEEP_FAULT"))
  run_program(data, data)
}

# As read.csv would have it, unless that would merge two categories, such as 1 and 01.
with_numbers <- function(data) {
  for (column in seq_len(ncol(data) - 1)) {
    cells <- data[[column]]
    if (all(grepl("^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$", cells))) {
      numbers <- as.numeric(cells)
      if (nlevels(factor(numbers)) == length(unique(cells))) data[[column]] <- numbers
    }
  }
  data
}

# `text` is the table as it was sent, `input` as the program gets it.
run_program <- function(text, input) {
  attempt <- function(step) tryCatch(suppressWarnings(step), error = identity)
  reply <- list()
  entropy <- attempt(info(input))
  if (is.numeric(entropy)) reply$entropy <- entropy

  output <- attempt(createTree(input))
  if (!inherits(output, "error")) {
    reply$native <- paste(utils::capture.output(print(output)), collapse = "\n")
    tree <- attempt(decode(output, text, input))
    if (!inherits(tree, "error")) return(c(reply, list(tree = tree)))
    output <- tree
  }
  # The builder failed, but the chooser may have answered. Its -1 means "no feature".
  if (ncol(input) > 1 && !trick(input[[ncol(input)]])) {
    column <- attempt(chooseBestFeatureToSplita(input))
    if (is.numeric(column) && column > 0) reply$root <- names(input)[column]
  }
  c(reply, error = conditionMessage(output))
}

# The output holds no branch values, so replay the program's sorted levels on the rows.
decode <- function(output, text, input) {
  is_split <- seq_len(nrow(output)) %in% which(rownames(output) == "labelFeature")
  not_a_tree <- function() stop("the output column does not describe a tree of this table")
  position <- 0
  read_node <- function(rows) {
    position <<- position + 1
    if (position > nrow(output)) not_a_tree()
    entry <- output[[position, 1]]
    if (!is_split[position]) return(list(label = entry))
    column <- match(entry, names(input))
    groups <- split(rows, as.factor(input[[column]][rows]))
    names(groups) <- vapply(groups, function(group) text[[column]][group[1]], "")
    list(feature = entry, branches = lapply(groups, read_node))
  }
  tree <- read_node(seq_len(nrow(input)))
  if (position < nrow(output)) not_a_tree()
  tree
}
