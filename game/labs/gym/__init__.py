"""The lab for any Gymnasium environment."""
