"""Solids, and models of the face they come to rest on. The result is a weighted die."""
