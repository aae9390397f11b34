"""Baselines: what each case gave before, so that any change is news. Start at `guard.py`."""
