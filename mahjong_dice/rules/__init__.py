"""Rule files: what they may say, their checks, and loading and saving them."""
