"""A game as the fold of its events: its state, options, calendar and points."""
