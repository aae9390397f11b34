# habits.R loads this by a path on its author's machine.
commonest <- function(y) names(which.max(table(y)))
