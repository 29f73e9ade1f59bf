"""Odds, verdicts and their effects, as text and JSON."""
