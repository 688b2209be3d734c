"""The worker that thinks about a game of Go, and what the window says to it."""
