"""The lander. Its environments are in `env`, and its picture is in `scene`."""
