"""Go: its rules, a search for it, and its records."""
