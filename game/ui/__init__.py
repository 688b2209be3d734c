"""Window, widgets and charts. Each frame is drawn afresh from the state, and nothing here knows any lab."""
