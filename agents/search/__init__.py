"""Monte Carlo tree search, and what is built on it."""
