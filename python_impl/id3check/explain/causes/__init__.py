"""From many failures to a few root causes. `diagnose.py` gives the order of the steps."""
