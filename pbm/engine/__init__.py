"""Intake, the lobby, the clock, dispatch and the daemon. Knows no particular game."""
