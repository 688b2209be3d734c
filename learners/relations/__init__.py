"""Networks that learn from who is tied to what: graphs, and ratings."""
