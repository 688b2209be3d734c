"""Worlds: rules and physics as Gymnasium environments, and a scene that draws each."""
