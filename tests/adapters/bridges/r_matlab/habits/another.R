# Another author's program, from which nothing may be taken.
gain_of_another <- function(data) 0
id3_of_another <- function(data) if (gain_of_another(data) > 0) id3_of_another(data)
