"""Searching for a failure, shrinking it, and replaying it."""
