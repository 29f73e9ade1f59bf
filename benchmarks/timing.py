"""Time the product and a peer in the same run, and print their ratio."""

from time import perf_counter


def seconds(work, repeats=3):
    """The best of a few runs; slow work runs once."""
    best = float("inf")
    for _ in range(repeats):
        start = perf_counter()
        work()
        best = min(best, perf_counter() - start)
        if best > 3:
            break
    return best


def header():
    print("| Job | mahjong-dice | Peer | Peer's figure | Times as fast |\n|---|---|---|---|---|")


def rate_row(job, ours, peer, theirs):
    shown = [f"{rate / 1e6:,.{0 if rate > 1e7 else 1}f}M/s" for rate in (ours, theirs)]
    _row(job, shown[0], peer, shown[1], ours / theirs)


def slow_rate_row(job, ours, peer, theirs):
    _row(job, f"{ours:,.1f}/s", peer, f"{theirs:,.1f}/s", ours / theirs)


def lone_row(job, ours):
    """A figure that no peer has."""
    print(f"| {job} | {ours} | | | |", flush=True)


def time_row(job, ours, peer, theirs):
    shown = [f"{t:.2f} s" if t >= 1 else f"{t * 1000:.3g} ms" for t in (ours, theirs)]
    _row(job, shown[0], peer, shown[1], theirs / ours)


def _row(job, ours, peer, theirs, ratio):
    times = f"{ratio:,.{0 if ratio >= 10 else 2}f}"
    print(f"| {job} | {ours} | {peer} | {theirs} | {times} |", flush=True)
