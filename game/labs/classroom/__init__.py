"""The Classroom lab."""
