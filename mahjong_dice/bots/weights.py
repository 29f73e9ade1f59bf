"""Weights fitted to play. Each row is a sign, in the order in which its model lists them.

The columns are Chinese Official, riichi, Hong Kong and Taiwanese. `benchmarks/fit.py` prints a
column of each logistic model.
"""

READY = {
    "any seat": (-9.71, -12.13, -9.08, -10.71),
    "log of the rounds played": (3.38, 3.65, 3.1, 4.77),
    "tens of rounds": (-1.13, -1.68, -1.01, -3.33),
    "sets laid down": (1.18, 1.66, 1.16, 1.01),
    "any set": (0.0, 2.21, -2.26, 0.12),
    "three sets": (0.33, 0.2, -0.18, 0.36),
    "sets by log rounds": (-0.25, -0.25, 0.11, -0.17),
    "sets that rule out a flush and All Pungs": (0.13, 0.45, -2.14, 0.01),
    "log of middle tiles discarded": (0.72, 0.42, 0.18, 1.1),
    "middle tiles in the last three": (0.07, 0.2, -0.01, 0.0),
    "a riichi is out": (0.0, -0.11, 0.0, 0.0),
}
"""The log odds that another seat is ready, by `danger.signs_of_ready`."""

WAITS = {
    "any kind": (1.57, 0.64, 0.86, 2.07),
    "an honour": (0.08, -0.15, 1.51, 0.39),
    "a 1 or a 9": (-0.08, -0.39, 0.24, 0.3),
    "a 2 or an 8": (0.07, 0.2, 0.17, 0.22),
    "log of its share of all waits": (1.2, 0.88, 0.89, 1.26),
    "log of its two-sided waits": (-0.37, 0.0, -0.34, -0.21),
    "log of its waits on like tiles": (0.28, -0.05, 0.29, 0.03),
    "those, for an honour": (0.15, 0.34, -0.43, 0.13),
    "those, by the seat's pungs": (0.29, 0.05, 0.15, 0.03),
    "the seat's sets, if all are pungs": (-0.53, -0.12, -0.36, -0.08),
    "the seat has discarded it": (0.49, 0.0, -0.58, 0.26),
    "it has just passed": (-0.93, -0.3, -0.84, -1.06),
    "it has passed lately": (-0.58, -0.42, -0.97, -0.66),
    "neighbours discarded early": (-0.41, -0.45, -0.37, -0.48),
    "neighbours discarded": (0.07, 0.13, -0.11, 0.13),
    "its suit discarded": (-0.07, -0.07, 0.05, -0.08),
    "sets all of another suit": (-0.06, -0.09, -0.51, 0.08),
    "sets all of its suit": (-0.1, 0.07, 0.15, -0.2),
    "the seat is in riichi": (0.0, -0.11, 0.0, 0.0),
}
"""The log odds that a ready seat wins on a kind, by `danger.signs_of_waits`."""

DRAWN = {
    "any kind": (1.27, 1.71, 1.65, 1.0),
    "an honour": (1.76, 1.82, 0.65, 1.63),
    "a 1 or a 9": (-0.15, -0.08, -0.01, -0.14),
    "a 2 or an 8": (0.09, 0.12, 0.11, 0.07),
    "seats that discarded it": (0.15, 0.39, 0.51, 0.43),
    "any did": (0.67, 0.29, 0.13, 0.16),
    "any did, for an honour": (0.56, 0.23, 0.54, 0.76),
    "copies unseen": (-0.07, -0.16, -0.16, -0.1),
    "those, for an honour": (-0.5, -0.55, -0.19, -0.53),
    "a dora": (0.0, -0.22, 0.0, 0.0),
    "neighbours discarded": (0.13, 0.05, 0.09, 0.12),
    "its suit discarded": (0.04, 0.07, 0.11, 0.06),
    "sets of its suit": (0.21, 0.13, 0.13, 0.12),
    "log of the rounds played": (-0.5, -0.6, -0.51, -0.49),
    "that, for an honour": (0.43, 0.37, 0.06, 0.59),
    "that, for a 1 or a 9": (0.25, 0.24, 0.17, 0.26),
    "that, if it was discarded": (-0.34, -0.24, -0.16, -0.11),
}
"""The log odds that an unseen tile is in the wall, by `supply.signs_of_supply`."""

THROWN = {
    "any kind": (-3.01, -2.83, -2.1, -3.21),
    "an honour": (2.15, 1.63, 0.25, 2.62),
    "a 1 or a 9": (0.95, 1.65, 0.61, 1.76),
    "a 2 or an 8": (0.34, 0.41, 0.21, 0.48),
    "seats that discarded it": (-0.07, -0.1, -0.07, -0.15),
    "any did": (0.09, 0.16, 0.08, 0.29),
    "any did, for an honour": (-0.01, -0.24, 0.27, -0.02),
    "copies unseen": (-0.08, -0.17, -0.15, -0.17),
    "those, for an honour": (-0.04, 0.07, -0.09, 0.06),
    "a dora": (0.0, -0.53, 0.0, 0.0),
    "neighbours discarded": (0.02, 0.04, 0.07, -0.01),
    "its suit discarded": (0.03, 0.05, 0.09, 0.08),
    "sets of its suit": (0.06, 0.01, 0.06, 0.01),
    "log of the rounds played": (0.27, 0.2, -0.04, 0.44),
    "that, for an honour": (-0.7, -0.31, 0.21, -1.04),
    "that, for a 1 or a 9": (-0.23, -0.4, -0.11, -0.5),
    "that, if it was discarded": (0.01, 0.11, 0.06, 0.01),
}
"""The log odds that it is discarded within three rounds, by the same signs."""

HEIGHT = {
    "any hand": (-2.0, -0.91, -1.53, -0.59),
    "log of its targets' chances": (-0.76, -0.48, -0.6, -0.34),
    "how far they all need the same tiles": (0.23, 0.4, 0.43, 0.54),
    "log of their gain from claims": (-0.27, -0.35, -0.36, -0.15),
}
"""A hand's height on the ladder, fitted to a search that goes one tile deeper."""
