"""Drawing results for people. Reports of a run read only the result file's model."""
