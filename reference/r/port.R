# A port of the R article's program: the same entry points, the same column of output, the same
# six faults. Each fault stands beside its repair; `repairs` names those that are switched on.

FAULTS <- c(
  "level-count", "level-value", "text-arithmetic", "no-positive-gain",
  "overwritten-table", "dropped-dimension"
)
repairs <- character()
repaired <- function(fault) match.arg(fault, FAULTS) %in% repairs

# The entropy of the last column. Tallying by name is what loses the class "".
info <- function(dataSet) {
  size <- nrow(dataSet)
  labels <- dataSet[1:size, ncol(dataSet)]
  classes <- levels(factor(labels))
  tally <- stats::setNames(numeric(length(classes)), classes)
  for (label in labels) tally[label] <- tally[label] + 1
  bits <- 0
  for (share in tally[seq_along(classes)] / size) bits <- bits - share * log2(share)
  bits
}

# The rows that have `value` in column `axis`, last first, or NULL if there are none.
splitDataSet <- function(originDataSet, axis, value) {
  is_sound <- is.data.frame(originDataSet) && nrow(originDataSet) > 0 &&
    axis %in% seq_along(originDataSet) && isFALSE(is.na(value))
  # Going row by row is slow, but on what the faults hand over it fails as the listing does.
  matches <- function(row) if (originDataSet[row, axis] == value) TRUE else FALSE
  kept <- if (is_sound) {
    which(originDataSet[[axis]] == value)
  } else {
    Filter(matches, 1:nrow(originDataSet))
  }
  if (length(kept) > 0) originDataSet[rev(kept), ]
}

chooseBestFeatureToSplita <- function(dataSet) {
  best <- list(gain = 0, column = if (repaired("no-positive-gain")) 1 else -1)
  before <- info(dataSet)
  for (column in 1:(ncol(dataSet) - 1)) {
    gain <- before - entropy_after_split(dataSet, column)
    if (gain > best$gain) best <- list(gain = gain, column = column)
  }
  best$column
}

entropy_after_split <- function(table, column) {
  cells <- table[, column]
  values <- levels(factor(cells))
  last <- if (repaired("level-count")) length(values) else values
  bits <- 0
  for (j in 1:last) {
    part <- splitDataSet(table, column, if (repaired("level-value")) values[j] else cells[j])
    size <- length(if (repaired("text-arithmetic")) part[, 1] else part[, 1] * 1.0)
    bits <- bits + size / nrow(table) * info(part)
  }
  bits
}

majorityCnt <- function(classList) levels(as.factor(classList))[which.max(table(classList))]

trick <- function(classList) length(table(classList)) == 1

# One column in pre-order. The rows of splits are named "labelFeature"; branch values are lost.
createTree <- function(dataSet) {
  labels <- dataSet[, length(dataSet)]
  if (trick(labels)) return(rbind(list(), labels[1]))
  if (ncol(dataSet) == 1) return(rbind(list(), majorityCnt(labels)))

  best <- chooseBestFeatureToSplita(dataSet)
  output <- rbind(list(), labelFeature = colnames(dataSet)[best])
  values <- levels(as.factor(dataSet[, best]))
  for (j in 1:length(values)) {
    part <- splitDataSet(dataSet, best, values[j])
    part <- if (repaired("dropped-dimension")) part[, -best, drop = FALSE] else part[, -best]
    if (!repaired("overwritten-table")) dataSet <- part
    output <- rbind(output, createTree(part))
  }
  output
}
