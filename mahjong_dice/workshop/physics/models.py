"""The chance of coming to rest on each face. docs/physics.md gives the formulas and errors."""

import numpy as np
from scipy.sparse import csr_array

from mahjong_dice.workshop.physics.landscape import Landscape
from mahjong_dice.workshop.physics.solid import Floats

SMOOTHING = 16
"""Starting energies, spread over one bounce, that the smoothed model averages."""
_AT_REST = 1e-9  # energy, as a share of the solid's height, below which nothing moves


def gibbs(landscape: Landscape, beta: float) -> Floats:
    """Riemer, Stoyan and Obreschkow: lower is exponentially likelier."""
    heights = landscape.heights / (landscape.volume ** (1 / 3) / 2)
    stable = ~landscape.unstable
    weights = np.zeros(len(heights))
    weights[stable] = np.exp(-beta * (heights[stable] - heights[stable].min()))
    return weights / float(weights.sum())


def energy_state(landscape: Landscape, energy: float, bounciness: float, starts: int = 1) -> Floats:
    """Pegg's chain of bounces, each with less energy, averaged over `starts` first energies."""
    sources, rises = landscape.sources, landscape.rises[:, None]
    faces, moves = len(landscape.heights), np.arange(len(sources))
    places = (np.concatenate((landscape.targets, sources)), np.tile(moves, 2))
    # What crosses an edge leaves one face and joins another.
    flow = csr_array((np.repeat([1.0, -1.0], len(moves)), places), (faces, len(moves)))
    chances = np.tile(landscape.solid_angles[:, None], starts)
    energies = energy * bounciness ** (1 + np.arange(starts) / starts)
    least = max(rises[rises > 0].min(initial=np.inf), _AT_REST * landscape.heights.min())
    while energies[0] > least:
        crossing = np.maximum(1 - rises / np.maximum(energies, least), 0)
        chances += flow @ (landscape.shares[:, None] * crossing * chances[sources])
        energies *= bounciness
    return _toppled(landscape, np.maximum(chances.mean(axis=1), 0))


def _toppled(landscape: Landscape, chances: Floats) -> Floats:
    """Empty the unstable faces, the highest first, since each falls onto lower ones."""
    falls = np.flatnonzero(landscape.rises == 0)
    falls = falls[np.argsort(-landscape.heights[landscape.sources[falls]], kind="stable")]
    sources, shares = landscape.sources[falls], landscape.shares[falls] + 1e-300
    shares /= np.bincount(sources, shares)[sources]
    settled = chances.tolist()
    for source, target, share in zip(sources, landscape.targets[falls], shares, strict=True):
        settled[target] += share * settled[source]
    result = np.where(landscape.unstable, 0.0, settled)
    return result / float(result.sum())
