"""A row of slot machines."""
