"""The Sketch lab: networks that read pictures, and make them."""
