"""Trees that users grow from their own tables, save, and apply to other tables."""
