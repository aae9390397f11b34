"""Inferring a dialect from the outside. Start at `infer.py`."""
