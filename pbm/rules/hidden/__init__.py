"""What the games of hidden roles share. Any game may import it, and it imports no game."""
