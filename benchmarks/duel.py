"""Two strong bots against two other players, and whether the evaluator's forecasts come true."""

import shutil
from collections import Counter
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
from matplotlib.figure import Figure

import mahjong_dice as md
from benchmarks import majiang, released
from mahjong_dice.game.actions import DISCARDING

TRADITIONS = ("riichi", "mcr", "hong-kong", "taiwanese")
FIRST_WALL = 100_000  # far from those that the bots were tuned on
HEADING = (
    "\n| Rule | Hands | Won: ours, theirs | Dealt in: ours, theirs | Lead (95% interval) "
    "| Widest gap: wins, deal-ins |\n|---|---|---|---|---|---|"
)


class Duel:
    """Every wall is played twice, and the two sides change seats in between."""

    def __init__(self, rules, opponent, hands):
        self.rules, self.hands = rules, hands
        self.leads = []
        """For each wall, a strong bot's mean points less those of an opponent."""
        self.endings = Counter()
        """The hands that were won and dealt in, by whether the seat was ours."""
        self.wins, self.deal_ins = [], []
        """For each discard of a strong bot, the chance that was forecast and what happened."""
        walls = range(FIRST_WALL, FIRST_WALL + hands // 2)
        with Pool() as pool:
            for both in pool.imap(partial(_play_wall, rules, opponent), walls):
                self.leads.append(fmean(self._lead(side, *both[side]) for side in (0, 1)))

    def _lead(self, side, result, forecasts):
        winners = {win.seat for win in result.wins}
        discarders = {win.discarder for win in result.wins if win.discarder}
        self.endings.update(("won", seat.turn % 2 == side) for seat in winners)
        self.endings.update(("dealt in", seat.turn % 2 == side) for seat in discarders)
        for number, (seat, best) in enumerate(forecasts, start=1):
            if best:
                self.wins.append((best.win, seat in winners))
                self.deal_ins.append(
                    (best.deal_in, number == len(forecasts) and seat in discarders)
                )
        changes = list(result.changes.values())
        return fmean(changes[side::2]) - fmean(changes[1 - side :: 2])

    def __str__(self):
        mean, margin = fmean(self.leads), 1.96 * stdev(self.leads) / len(self.leads) ** 0.5
        shares = [
            ", ".join(f"{self.endings[how, ours] / (2 * self.hands):.1%}" for ours in (True, False))
            for how in ("won", "dealt in")
        ]
        gaps = [100 * np.abs(np.diff(tenths(one))).max() for one in (self.wins, self.deal_ins)]
        return (
            f"| `{self.rules}` | {self.hands:,} | {shares[0]} | {shares[1]} "
            f"| {mean:+,.2f} ({mean - margin:+,.2f} to {mean + margin:+,.2f}) "
            f"| {gaps[0]:.1f}, {gaps[1]:.1f} |"
        )


@cache
def _started(opponent):
    """Each process of the pool starts the opponent's program once."""
    return opponent()


def _play_wall(rules, opponent, seed):
    return [_play_hand(rules, _started(opponent), seed, side) for side in (0, 1)]


def _play_hand(rules, opponent, seed, side):
    hand, story, forecasts = md.start_hand(md.deal(rules=rules, seed=seed)), [rules, seed], []
    while hand.result is None:
        view = hand.view(hand.turn)
        best = md.evaluate(view)[0] if view.seat.turn % 2 == side else None
        action = best.action if best else opponent(view, story)
        if action.kind in DISCARDING:
            forecasts.append((view.seat, best))
        story.append((action.kind, action.tiles))
        hand = hand.act(action)
    return hand.result, forecasts


def tenths(forecasts):
    """The mean forecast and the share that came true, in each tenth of them, from the lowest."""
    in_order = np.array(sorted(forecasts, key=lambda forecast: forecast[0]), float)
    return np.array([tenth.mean(axis=0) for tenth in np.array_split(in_order, 10)])


def plot(duels, path):
    figure = Figure(figsize=(10, 4.8), layout="constrained")
    panels = (("wins", "Winning the hand", 70), ("deal_ins", "Dealing in with this discard", 14))
    for axes, (field, title, most) in zip(figure.subplots(1, 2), panels, strict=True):
        axes.axline((0, 0), slope=1, color="0.3", linewidth=0.8)
        if field == "wins":
            axes.fill_between(
                [0, most], [-5, most - 5], [5, most + 5], color="0.92", label="within 5"
            )
        for (rules, duel), marker in zip(duels.items(), "os^D", strict=True):
            axes.plot(
                *100 * tenths(getattr(duel, field)).T,
                marker=marker,
                markersize=4,
                linewidth=1,
                label=rules,
            )
        axes.set(
            title=title, xlabel="Forecast, %", ylabel="Came true, %", xlim=(0, most), ylim=(0, most)
        )
        axes.legend(frameon=False, loc="upper left")
    figure.suptitle("The evaluator's forecasts, in tenths from the lowest to the highest")
    figure.savefig(path, dpi=100)


def against_released(hands=2400):
    released.install()
    print(HEADING)
    duels = {}
    for rules in TRADITIONS:
        duels[rules] = Duel(rules, released.Released, hands)
        print(duels[rules], flush=True)
    path = Path("build", "forecasts.png")
    plot(duels, path)
    print(f"\nThe opponent is the strong bot of {released.COMMIT}. The plot is in {path}.")


def against_majiang(hands=2400):
    if not shutil.which("npm"):
        raise SystemExit("majiang-ai needs Node.js and npm. Install them, and run this again.")
    majiang.install()
    print(HEADING)
    print(Duel("riichi", majiang.Majiang, hands))
