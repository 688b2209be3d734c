"""Agents that keep a number for each state and action, for worlds whose states can be counted."""
