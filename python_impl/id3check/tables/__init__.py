"""Users' own tables, as people really save them. Start at `read.py`."""
