"""The screen of a hand in play. It draws from the controller's `PlayView`, and nothing else."""
