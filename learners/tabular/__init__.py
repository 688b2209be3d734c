"""Models that learn from the rows of a table, one file for each."""
