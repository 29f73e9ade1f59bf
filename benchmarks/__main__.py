"""`make bench`, or `make bench ARGS=sampling` for one part."""

import sys
from importlib import import_module

from benchmarks.timing import header

SPEED_PARTS = ("sampling", "exact", "design", "relabel", "bots", "riichi", "tabled", "startup")
SPEED_PARTS += ("season", "review", "serving")
PARTS = (*SPEED_PARTS, "strength")
ON_REQUEST = ("released", "majiang")  # each takes a quarter of an hour or more

asked = sys.argv[1:] or PARTS
if unknown := set(asked) - {*PARTS, *ON_REQUEST}:
    sys.exit(f"There is no part {min(unknown)!r}. Use {', '.join(PARTS + ON_REQUEST)}.")
if speed_parts := [part for part in asked if part in SPEED_PARTS]:
    header()
    for part in speed_parts:
        import_module(f"benchmarks.{part}").run()
if "strength" in asked:  # last, since it has a table of its own
    import_module("benchmarks.bots").strength()
    import_module("benchmarks.riichi").strength()
    import_module("benchmarks.tabled").strength()
if "released" in asked:
    import_module("benchmarks.duel").against_released()
if "majiang" in asked:
    import_module("benchmarks.duel").against_majiang()
