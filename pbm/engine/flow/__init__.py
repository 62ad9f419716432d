"""How a game moves on: the lobby, phases, deadlines, timers, and the games' files."""
