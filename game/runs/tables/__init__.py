"""Fits pair a table with a model of it. `client` is the side that a window sees."""
