"""Whole games played by bots, through a post office of their own."""
