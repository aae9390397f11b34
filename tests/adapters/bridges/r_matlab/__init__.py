"""Programs in R and MATLAB of many shapes, and a quick way to try them all."""
