"""Models that learn from data, and the parts that everything that learns has in common."""
