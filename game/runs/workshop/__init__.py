"""Networks that train on a person's own material: pictures, points, text."""
