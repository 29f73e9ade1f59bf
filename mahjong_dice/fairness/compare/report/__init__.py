"""A comparison as text, as data and as a plot."""
