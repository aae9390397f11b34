"""Cases: a table and its queries, and the YAML files that hold them."""
