"""Running implementations on cases, and holding the results against a baseline."""
