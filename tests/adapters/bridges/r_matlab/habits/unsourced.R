# habits.R needs these, and never loads them.
bits <- function(y) sum(table(y) * log2(length(y) / table(y)))
least_disorder <- function(X, y) names(which.min(sapply(X, function(x) sum(tapply(y, x, bits)))))
stop("only its definitions may run")
