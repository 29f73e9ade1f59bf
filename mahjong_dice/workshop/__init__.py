"""Tools for making and checking dice. No tool imports another."""
