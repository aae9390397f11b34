"""What the R and MATLAB bridges share. In both, a call is a line of code in that language."""
