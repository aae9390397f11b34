"""Looking for trouble: generating tables, fuzzing, shrinking, and comparing two implementations."""
