# Takes any value apart into four vectors, with an entry for each of its parts: the entry that holds
# it, its name there, its kind and its text. It goes level by level, so depth does no harm.

flatten <- function(value) {
  levels <- list()
  seen <- new.env()
  count <- 0L
  level <- list(parent = 0L, key = "", values = list(value))
  while (length(level$values) > 0) {
    entries <- count + seq_along(level$values)
    count <- count + length(entries)
    parts <- Map(parts_of, level$values, entries, list(seen), length(levels) < 2)
    levels[[length(levels) + 1]] <- list(
      parent = level$parent,
      key = level$key,
      kind = vapply(parts, function(part) part$kind, ""),
      text = vapply(parts, function(part) part$text, "")
    )
    inner <- lapply(unname(parts), function(part) part$inner)
    level <- list(
      parent = rep(entries, lengths(inner)),
      key = unlist(lapply(inner, keys_of)),
      values = do.call(c, lapply(inner, unname))
    )
  }
  column <- function(name) unlist(lapply(levels, `[[`, name), use.names = FALSE)
  list(column("parent"), valid_text(column("key")), column("kind"), valid_text(column("text")))
}

valid_text <- function(text) iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte")

keys_of <- function(items) {
  if (is.null(names(items))) character(length(items)) else paste(names(items))
}

parts_of <- function(value, entry, seen, is_near_the_top = FALSE) {
  if (is.environment(value)) {
    address <- format.default(as.environment(value))
    if (!is.null(seen[[address]])) return(part("seen", seen[[address]]))
    seen[[address]] <- entry
    return(container(fields_of(value)))
  }
  if (isS4(value)) return(container(attributes(value)))
  if (inherits(value, "error")) return(container(list(error = conditionMessage(value))))
  if (inherits(value, "igraph")) return(container(nodes_of(value)))
  if (is.data.frame(value)) {
    if (all(dim(value) == 1)) return(parts_of(value[[1]], entry, seen))
    # Deeper down, it is a node's share of the rows.
    return(if (is_near_the_top) container(rows_of(value)) else part("opaque"))
  }
  if (is.null(value)) return(part("null"))
  if (is.list(value)) return(container(with_vectors_listed(unclass(value))))
  if (!is.atomic(value)) return(part("opaque"))
  if (length(value) != 1) return(container(as.list(value)))
  if (is.numeric(value)) return(part("number", sub("NA", "NaN", sprintf("%.17g", value))))
  if (is.na(value)) part("null") else part("text", value)
}

# A frame may be a table of nodes, unless it is the table that was learned from.
rows_of <- function(frame) {
  if (all(names(frame) %in% state$columns) && nrow(frame) == state$row_count) return(list())
  lapply(seq_len(nrow(frame)), function(row) lapply(frame, `[[`, row))
}

# A record for each vertex of a graph, with its parent's number and the edge from there.
nodes_of <- function(graph) {
  ends <- igraph::as_edgelist(graph, names = FALSE)
  vertices <- seq_len(igraph::vcount(graph))
  edges <- match(vertices, ends[, 2])
  of_edges <- lapply(igraph::edge_attr(graph), `[`, edges)
  names(of_edges) <- sprintf("edge_%s", names(of_edges))
  columns <- c(list(id = vertices, parent = ends[edges, 1]), igraph::vertex_attr(graph), of_edges)
  lapply(vertices, function(vertex) lapply(columns, `[[`, vertex))
}

part <- function(kind, text = "") list(kind = kind, text = as.character(text))

container <- function(items) {
  attributes(items) <- list(names = names(items))
  list(kind = if (is.null(names(items))) "list" else "named", text = "", inner = items)
}

# A vector of one counts as its cell. In a reply, that would lose the name of the only gain, and
# make the only prediction, if it is NA, look like none.
with_vectors_listed <- function(items) {
  if ("gains" %in% names(items) && is.numeric(items[["gains"]])) {
    items[["gains"]] <- as.list(items[["gains"]])
  }
  if ("predictions" %in% names(items) && !is.null(items[["predictions"]])) {
    items[["predictions"]] <- unname(as.list(items[["predictions"]]))
  }
  items
}

# The fields of an environment or object, without the machinery of its class.
fields_of <- function(object) {
  if (inherits(object, "Node") && is.function(object$AddChild)) { # from data.tree
    own <- mget(as.character(object$attributes), envir = object)
    children <- if (object$count > 0) list(children = object$children)
    return(c(list(name = object$name), children, own))
  }
  object <- as.environment(object)
  if (environmentName(object) != "") return(list())
  machinery <- "^[.](__enclos_env__|self|refClassDef|->.*)$"
  own <- grep(machinery, ls(object, all.names = TRUE), value = TRUE, invert = TRUE)
  private <- object[[".__enclos_env__"]]$private # of R6
  c(mget(own, envir = object), if (!is.null(private)) as.list(private))
}
