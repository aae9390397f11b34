"""The grower for large tables: the same tree as `id3ref.grow`, with numpy, many nodes at a time."""
