"""Players that see only their seat's view, and how far a hand is from a win."""
