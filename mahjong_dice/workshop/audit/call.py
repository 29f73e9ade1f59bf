"""The call behind the `audit` command."""

import os
from collections.abc import Iterable

from mahjong_dice.errors import InputError, quote, suggest
from mahjong_dice.fairness.verdict import tolerance_share
from mahjong_dice.rules.call import DiceLike, RulesLike, load_dice, load_rules
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.seeds import seed_or_new
from mahjong_dice.storage.disk import user_path
from mahjong_dice.workshop.audit.judge import judge, seat_effects
from mahjong_dice.workshop.audit.logs.log import AuditedLog, read_log
from mahjong_dice.workshop.audit.logs.reading import Hints, Layout


def audit(
    file: str | os.PathLike[str],
    die: DiceLike | None = None,
    rules: RulesLike = DEFAULT,
    *,
    columns: str | Iterable[str | int] = (),
    by: str | None = None,
    layout: str | None = None,
    sheet: str | None = None,
    tolerance: float = 1,
    seed: int = 0,
) -> AuditedLog:
    """Judge real dice from a log or a table record. `tolerance` is in percentage points."""

    layouts = [kind for kind in Layout if kind is not Layout.RECORD]
    if layout is not None and layout not in layouts:
        raise InputError(f"There is no layout {quote(layout)}. {suggest(layout, layouts)}")
    rules, share, seed = load_rules(rules), tolerance_share(tolerance), seed_or_new(seed)
    dice = None if die is None else load_dice(die, rules)
    names = columns.split(",") if isinstance(columns, str) else map(str, columns)
    kind = None if layout is None else Layout(layout)
    log = read_log(
        user_path(file), Hints(dice, tuple(map(str.strip, names)), by, kind, sheet, seed)
    )
    samples = [sample for one in log.sets for sample in one]
    together = log.reading.layout is Layout.RECORD or len(dice or ()) == len(samples) > 1
    seats = seat_effects(log.sets, rules, together=together)
    return AuditedLog(judge(samples, share, seed), log.sets, rules, seats, seed, log.reading)
