"""The cases: their files, choosing among them, and generating more."""
