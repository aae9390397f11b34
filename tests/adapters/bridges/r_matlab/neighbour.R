# A function that shapes.R calls without loading this file.
helper_next_door <- function(data) data
