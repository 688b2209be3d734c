"""The Go lab: Play, against a search that is in view, and Learn."""
