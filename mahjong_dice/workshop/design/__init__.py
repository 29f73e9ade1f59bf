"""Search for the dice, or the counting, that make a rule fair."""
