"""Long runs of several sets of dice, side by side."""
