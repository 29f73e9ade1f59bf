"""How a solid falls, as text, as JSON and as a plot."""
