"""What teaching needs, as plain data: scenes, lessons, hand-ins, the map of the field, and reading a run."""
