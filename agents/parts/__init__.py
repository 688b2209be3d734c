"""What the agents that have a network share."""
