"""Many hands between bots. `call.py` is the way in."""
