"""Runs pair a world with what learns from it. `client` is the side that a window sees."""
