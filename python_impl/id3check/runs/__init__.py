"""Running implementations on cases; the result file; baselines."""
