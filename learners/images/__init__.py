"""Networks that read pictures, and networks that make them."""
