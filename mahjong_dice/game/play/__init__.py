"""Playing a hand out: one turn engine for every tradition. `hand.py` is the way in."""
