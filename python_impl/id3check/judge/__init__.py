"""The judge: a pure function of a case, a reply and a declared dialect. Start at `verdict.py`."""
