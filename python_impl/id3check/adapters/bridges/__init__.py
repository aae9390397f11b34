"""Ready-made adapters that call a function in Python, R or MATLAB. They run in workers only."""
