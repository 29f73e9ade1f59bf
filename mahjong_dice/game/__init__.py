"""The game as pure functions: tiles, seating, counting, the opening and the match."""
