"""What the labs in which a network trains have in common."""
