"""The Lander lab."""
