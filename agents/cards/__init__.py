"""Each deep agent in words and pictures: its card, and its last update worked through."""
