"""The result file. A run writes it; every report is drawn from it alone."""
