"""Why one choice was better than another, in a player's words.

A choice can be better by being safer, faster or dearer. Each is weighed in points, and the ones
that matter are told, the weightiest first.
"""

from mahjong_dice.bots.evaluate import FOLDING, Evaluation, Reason, safety, threats
from mahjong_dice.bots.seat import suits_of_sets
from mahjong_dice.errors import listing
from mahjong_dice.game.actions import DISCARDING, PASS, WIN, Action, ActionKind
from mahjong_dice.game.kinds import (
    FIRST_DRAGON,
    FIRST_WIND,
    KINDS,
    ONE,
    ORPHANS,
    chow_partners,
    count,
    kind_of,
    tile_of,
)
from mahjong_dice.game.view import SeatView
from mahjong_dice.render.words import counted, rough, rough_percent
from mahjong_dice.rules.scoring import Scorer
from mahjong_dice.table.playing.hint import (
    copies,
    distance_words,
    helpers,
    reason_words,
    why_no_win,
    wins_on_a_discard,
)
from mahjong_dice.table.playing.notes import dora_tiles
from mahjong_dice.table.playing.tile_names import tile_words, tiles_words

_WORTH_TELLING = 0.3  # the share of the weightiest reason that another must have
_RISK_WORTH_TELLING = 0.005
_UNFORESEEN_RISK = 0.015  # the least worth telling when no seat looked ready
_RECKLESS = 0.04  # the risk from which a discard is an attack, and no attempt at defence
_DEARER, _MUCH_DEARER = 1.07, 1.25
_IN_SIGHT = 0.1  # the chance of a win from which its worth is a reason by itself
_NEAR_THE_END = 28  # tiles left
_FAR = 99  # the tiles missing for a win that is not in sight
_WAITS_NAMED = 3


def reasons(view: SeatView, made: Evaluation, best: Evaluation) -> list[str]:
    if best.action == WIN:
        return [f"That let a win go, which would have gained {rough(best.value)}."]
    if best.action.kind is ActionKind.ABORT:
        return [f"This hand wins only {rough_percent(made.win)} of the time. A new deal is free."]
    if made.action.kind is ActionKind.ABORT:
        worth = f"{rough_percent(best.win)} of the time, for about {rough(best.value)}"
        return [f"The hand was worth playing: it wins {worth}."]
    # Dealing in is taken to cost about what a win would gain. With no win in sight, it is all.
    stake = max(made.value, best.value) or 1
    weighed = [
        ((made.deal_in - best.deal_in) * stake, _safer(view, made, best)),
        ((best.win - made.win) * best.value, _faster(view, made, best)),
        ((best.value - made.value) * made.win, _dearer(view, made, best)),
    ]
    found = sorted(((weight, why) for weight, why in weighed if weight > 0 and why), reverse=True)
    told = [why for weight, why in found if weight >= _WORTH_TELLING * found[0][0]]
    subject = f"{_doing(view, best.action)} "
    for at in range(1, len(told)):
        if told[at].startswith(subject) and subject in told[at - 1]:
            told[at] = f"It also {told[at].removeprefix(subject)}"
        if best.plan and best.plan in told[at - 1]:
            told[at] = told[at].replace(f"plays for {best.plan}, so", "scores more:")
            told[at] = told[at].replace(f"plays for {best.plan}, which is likelier", "is likelier")
    if for_a_draw := _ready_for_a_draw(view, made, best):
        told.append(for_a_draw)
    if about_the_call := _call(view, made, best):
        told.insert(0, about_the_call)
    if not told:
        return [_close_call(view, made, best)]
    if best.deal_in - made.deal_in >= 2 * _RISK_WORTH_TELLING and made.action.kind in DISCARDING:
        risk = rough_percent(best.deal_in)
        told.append(f"For a win of about {rough(best.value)}, that was worth its {risk} risk.")
    elif best.missing > made.missing and best.win < made.win and best.value > made.value:
        if made.deal_in - best.deal_in < _UNFORESEEN_RISK and best.action != PASS:
            told.append("That is worth being a little slower.")
    return told


def _safer(view: SeatView, made: Evaluation, best: Evaluation) -> str:
    if made.deal_in - best.deal_in < (_RISK_WORTH_TELLING if threats(view) else _UNFORESEEN_RISK):
        return ""
    danger = f"{_tile(view, made.action)} deals in {rough_percent(made.deal_in)} of the time"
    risk = _start(danger)
    feared, not_worth_it = safety(view, kind_of(made.action.tiles[0])), ""
    is_reckless = made.deal_in >= _RECKLESS and made.win >= best.win
    if made.deal_in >= _RECKLESS and made.plan == FOLDING:
        not_worth_it = " With next to no chance of a win, there was nothing to risk that for."
    elif is_reckless and made.missing > 2:
        not_worth_it = f" At {distance_words(made.missing)}, the hand was not worth the risk."
    if best.action.kind not in DISCARDING:
        return f"{risk}."
    safer, its_risk = _tile(view, best.action), rough_percent(best.deal_in)
    if 2 * best.deal_in < made.deal_in and best.deal_in >= 0.001:
        its_risk = f"only {its_risk}"
    if not feared:
        risks = f"{danger}, and {safer} {its_risk}"
        return f"{_flush(view, made.action) or 'Nobody looked ready, but'} {risks}.{not_worth_it}"
    kind = kind_of(best.action.tiles[0])
    worst = max(feared, key=lambda against: against.deal_in).seat
    against = {one.seat: one for one in safety(view, kind)}
    whom = f"for {worst.title()}, " if len(feared) > 1 else ""
    if flush := _flush(view, made.action):
        risk = f"{flush} {danger}"
    words = f"{_threats(view)} {risk}, and {safer} {its_risk}."
    if not any(one.deal_in for one in against.values()):
        why = f": {reason_words(view, kind, against[worst])}" if len(feared) == 1 else ""
        words = f"{_threats(view)} {risk}, while {safer} was safe against them{why}."
    elif against[worst].reason is not Reason.NONE:
        words = f"{words[:-1]} ({whom}{reason_words(view, kind, against[worst])})."
    return words + not_worth_it


def _flush(view: SeatView, discard: Action) -> str:
    """Say that another seat had laid down several sets in the discard's suit, and in no other."""
    kind = kind_of(discard.tiles[0])
    for seat, shown in zip(view.setting.players, view.shown, strict=True):
        suits = suits_of_sets(shown.melds)
        if seat is not view.seat and len(suits) > 1 and set(suits) == {kind // 9}:
            return f"{seat.title()}'s sets pointed to a flush of {tile_of(kind).suit}, so"
    return ""


def _threats(view: SeatView) -> str:
    """What there was to see of the seats that were probably ready."""
    declared, with_sets, others = [], {}, []
    for seat, _, has_declared in threats(view):
        if has_declared:
            declared.append(seat.title())
        elif (sets := len(view.shown[seat.turn].melds)) > 1:
            with_sets[seat.title()] = sets
        else:
            others.append(seat.title())
    sentences = [f"{listing(declared)} had declared riichi."] if declared else []
    if with_sets:
        sentences.append(
            f"{listing(with_sets)} looked ready, with {listing(with_sets.values())} sets down."
        )
    if others:
        sentences.append(f"This late, {listing(others)} could well be ready.")
    return " ".join(sentences)


def _faster(view: SeatView, made: Evaluation, best: Evaluation) -> str:
    if best.plan == FOLDING:
        return ""
    is_ready = best.missing == made.missing == 1
    words = (is_ready and _better_wait(view, made, best)) or _nearer(view, made, best)
    better, worse = rough_percent(best.win), rough_percent(made.win)
    words = words or _wider(view, made, best)
    if not words and best.action.kind in DISCARDING and made.action.kind in DISCARDING:
        is_same_tile = kind_of(best.action.tiles[0]) == kind_of(made.action.tiles[0])
        if better != worse and not is_same_tile:
            words = _better_shape(view, made, best)
    if not words or better == worse:
        return words and f"{words}."
    return f"{words}: it wins {better} of the time, against {worse}."


def _nearer(view: SeatView, made: Evaluation, best: Evaluation) -> str:
    """Say that the better choice leaves fewer tiles missing, if it does."""
    leaves = f"{_doing(view, best.action)} leaves the hand"
    plan_missing, other_missing = best.plan_missing or _FAR, made.plan_missing or _FAR
    by_shape = best.missing < made.missing and plan_missing <= other_missing
    if by_shape and best.missing == 1:
        if wins_on_a_discard(view, best):
            return f"{leaves} ready for {_waits(best)}"
        return f"{leaves} ready{' to win by its own draw' if best.plan_missing == 1 else ''}"
    # Where not every complete hand may win, the plan is what a player counts towards.
    is_claim = view.offer is not None and best.action != PASS
    goes_by_plan = bool(best.plan) and (is_claim or _needs_a_plan(view))
    if plan_missing < other_missing and (goes_by_plan or not by_shape):
        near = f"{leaves} {counted(plan_missing, 'tile')} from {_goal(best)}"
        if not made.plan_missing:
            words = f"{near}, where the other way had no win in sight"
        elif made.plan in ("", best.plan):
            words = f"{near}, not {made.plan_missing}"
        else:
            words = f"{near}, instead of {made.plan_missing} from {_goal(made)}"
    elif by_shape:
        words = f"{leaves} {distance_words(best.missing)}, not {made.missing}"
        if best.plan not in ("", "riichi") and (is_claim or best.plan != made.plan):
            words += f", on the way to {best.plan}"
    else:
        return ""
    if _discarded_honour(view, made.action) and _held(view, made.action) == 2:
        return f"That broke up a pair which scores as a pung. {words}"
    return words


def _wider(view: SeatView, made: Evaluation, best: Evaluation) -> str:
    """Say that more tiles help after the better choice, if they do."""
    counts = []
    if best.missing == made.missing:
        counts.append(("help", copies(best.useful), copies(made.useful)))
    if best.plan and best.plan_missing == made.plan_missing:
        counts.append(("bring a win nearer", copies(best.wanted), copies(made.wanted)))
    for aim, more, fewer in reversed(counts) if _needs_a_plan(view) else counts:
        if more > fewer:
            return f"{_doing(view, best.action)} leaves {more} tiles that {aim}, not {fewer}"
    return ""


def _better_shape(view: SeatView, made: Evaluation, best: Evaluation) -> str:
    """Say why a discard wins more often, when it is neither nearer nor helped by more tiles."""
    better = _doing(view, best.action)
    if loose := _looser(view, made.action, best.action):
        return loose
    if best.plan and made.plan and made.plan not in (best.plan, FOLDING):
        return f"{better} plays for {best.plan}, which is likelier than {made.plan}"
    if best.missing > made.missing and copies(best.useful) > copies(made.useful):
        wider = f"{copies(best.useful)} tiles then help, not {copies(made.useful)}"
        return f"{better} steps back from a narrow shape, and {wider}"
    orphans = [tile for tile in view.tiles if ONE[kind_of(tile)] & ORPHANS]
    if view.riichi and not view.melds and best.action.tiles[0] in orphans and len(orphans) <= 2:
        if made.action.tiles[0] not in orphans:
            return f"{better} heads for All Simples, so the hand could also claim"
    pairs = sum(count(view.counts, kind) == 2 for kind in range(KINDS))
    breaks_a_pair = _held(view, best.action) == 2 and _held(view, made.action) != 2
    if pairs == 1 and _held(view, made.action) == 2 and best.missing <= 3:
        return f"That broke up the only pair. {better} keeps it, for a better wait in the end"
    if pairs in (3, 4) and breaks_a_pair and best.missing > 1:
        return f"The hand had {pairs} pairs, which are slow to become sets. {better} thins them"
    lost = [kind for kind, _ in helpers(best) if kind not in dict(helpers(made))]
    if 0 < len(lost) <= _WAITS_NAMED:
        draws = listing((tile_of(kind).name for kind in lost), "or")
        return f"{better} keeps a use for a draw of {draws}"
    return f"{better} leaves shapes that are easier to finish"


def _better_wait(view: SeatView, made: Evaluation, best: Evaluation) -> str:
    """Compare the waits of two choices that both leave the hand ready."""
    if why_no_win(view, best):
        return ""
    waits = f"{_doing(view, best.action)} leaves a wait for {_waits(best)}"
    if snag := why_no_win(view, made):
        plan = f", with {best.plan}" if best.plan not in ("", "riichi") else ""
        return f"{_doing(view, made.action)} leaves the hand ready, but {snag}. {waits}{plan}"
    if copies(helpers(best)) > copies(helpers(made)):
        return f"{waits}, not for {_waits(made)}"
    return ""


def _dearer(view: SeatView, made: Evaluation, best: Evaluation) -> str:
    if FOLDING in (best.plan, made.plan) or best.value < _DEARER * made.value or not made.value:
        return ""
    worth = f"about {rough(best.value)}, not {rough(made.value)}"
    if best.action.kind is ActionKind.RIICHI and made.action.kind is not ActionKind.RIICHI:
        return f"With riichi a win is worth {worth}."
    if made.action.kind in DISCARDING and _is_dora(view, made.action.tiles[0]):
        return f"{_start(_tile(view, made.action))} was a dora: with it a win is worth {worth}."
    if best.plan in ("", made.plan) and (honour := _discarded_honour(view, made.action)):
        kept = _start(_tile(view, made.action))
        return f"{kept} scores as a pung, being {honour}: with it a win is worth {worth}."
    if best.plan and best.plan != made.plan:
        return f"{_doing(view, best.action)} plays for {best.plan}, so a win is worth {worth}."
    if best.value < _MUCH_DEARER * made.value or best.win < _IN_SIGHT:  # no tile would show it
        return ""
    return f"{_doing(view, best.action)} leaves more ways to score: a win is worth {worth}."


def _call(view: SeatView, made: Evaluation, best: Evaluation) -> str:
    """What there is to say of declaring, claiming or passing as such."""
    kind, better = made.action.kind, best.action.kind
    if kind is ActionKind.RIICHI and better is ActionKind.DISCARD:
        if wins_on_a_discard(view, best):
            return "The hand could win without riichi, which costs a stick and warns the table."
        return f"Riichi locked the hand on a wait for {_waits(made)}, with no way to back out."
    if best.action == PASS:
        if feared := [threat.seat.title() for threat in threats(view)]:
            return f"The {kind} left fewer tiles to defend with against {listing(feared)}."
        is_concealed = all(meld.kind is ActionKind.CONCEALED_KONG for meld in view.melds)
        if made.plan_missing is None and best.plan_missing:
            return f"After the {kind}, no hand worth a win was in sight."
        if (made.plan_missing or 0) >= (best.plan_missing or _FAR):
            opened = "opened the hand, and " if is_concealed else ""
            return f"The {kind} {opened}brought no win nearer."
        if is_concealed and view.riichi:
            return f"The {kind} opened the hand, which rules out riichi."
        return f"The {kind} gained too little to be worth fixing those tiles."
    if better is ActionKind.PUNG and kind is ActionKind.PASS and _honour_name(view, best.action):
        return f"That pung scores, being of {_honour_name(view, best.action)}."
    if better.endswith("kong") and not kind.endswith("kong"):
        return f"The kong brings an extra draw{', and a new dora' if view.riichi else ''}."
    if kind.endswith("kong") and better in DISCARDING and view.riichi and threats(view):
        return "The kong turned up a new dora for a player who looked ready."
    if kind.endswith("kong") and not better.endswith("kong"):
        return "The kong used up a fourth tile that the hand could still have put to work."
    return ""


def _ready_for_a_draw(view: SeatView, made: Evaluation, best: Evaluation) -> str:
    """Near the end of a riichi hand, it pays to be ready even with no hope of a win."""
    if not view.riichi or view.tiles_left > _NEAR_THE_END or best.missing >= min(made.missing, 3):
        return ""
    state = "ready" if best.missing == 1 else "a tile from ready"
    return f"A hand that is ready when the wall runs out is paid, and this one would be {state}."


def _close_call(view: SeatView, made: Evaluation, best: Evaluation) -> str:
    """The reason when speed, value and this discard's risk do not tell the two apart."""
    if made.action.kind in DISCARDING and best.action.kind in DISCARDING:
        kept = _tile(view, made.action)
        if _is_dora(view, made.action.tiles[0]) and not _is_dora(view, best.action.tiles[0]):
            return f"{_start(kept)} was a dora, which adds a han to any win."
        if made.deal_in < best.deal_in / 2:
            riskier = f"{_start(_tile(view, best.action))} only gets riskier to discard"
            return f"{riskier}, while {kept} would still be fairly safe on a later turn."
        if made.deal_in - best.deal_in > _RISK_WORTH_TELLING / 5:
            risks = f"{rough_percent(best.deal_in)}, not {rough_percent(made.deal_in)}"
            return f"{_start(_tile(view, best.action))} was a little safer: {risks}."
        if loose := _looser(view, made.action, best.action):
            return f"{loose}."
    if best.missing < made.missing:
        return f"{_doing(view, best.action)} leaves the hand {distance_words(best.missing)}."
    outlooks = [f"{rough_percent(one.win)} for about {rough(one.value)}" for one in (best, made)]
    return f"A close call. {_doing(view, best.action)} wins {outlooks[0]}, against {outlooks[1]}."


def _looser(view: SeatView, made: Action, best: Action) -> str:
    """Say that the better discard had no neighbours in the hand, if the other had some."""
    if not _is_lone(view, best.tiles[0]) or _is_lone(view, made.tiles[0]):
        return ""
    return f"{_start(_tile(view, best))} stood alone, while {_tile(view, made)} had partners"


def _is_lone(view: SeatView, tile: int) -> bool:
    kind = kind_of(tile)
    near = {other for pair in chow_partners(kind) for other in pair}
    return count(view.counts, kind) == 1 and not any(count(view.counts, other) for other in near)


def _is_dora(view: SeatView, tile: int) -> bool:
    dora = map(kind_of, dora_tiles(view.indicators)) if view.riichi else ()
    return tile in view.red_fives or kind_of(tile) in dora


def _honour_name(view: SeatView, action: Action) -> str:
    """What the honour of a choice is to the player, if a pung of it scores. Else it is empty."""
    if not action.tiles or view.setting.rules.scoring.scorer is Scorer.SIMPLE:
        return ""
    kind, setting = kind_of(action.tiles[0]), view.setting
    if kind == FIRST_WIND + setting.seat_winds[view.seat.turn].turn:
        return "the seat's own wind"
    if kind == FIRST_WIND + setting.prevailing.turn:
        return "the round's wind"
    return "a dragon" if kind >= FIRST_DRAGON else ""


def _discarded_honour(view: SeatView, action: Action) -> str:
    return _honour_name(view, action) if action.kind in DISCARDING else ""


def _held(view: SeatView, discard: Action) -> int:
    """The copies that the hand held of a discarded tile."""
    return count(view.counts, kind_of(discard.tiles[0]))


def _needs_a_plan(view: SeatView) -> bool:
    return not view.riichi and view.setting.rules.scoring.minimum > 1


def _goal(priced: Evaluation) -> str:
    return {"": "a win", "riichi": "a win with riichi"}.get(priced.plan, priced.plan)


def _waits(priced: Evaluation) -> str:
    """The tiles that a ready hand waits for: '3 dots or 6 dots (7 left)'."""
    kinds = helpers(priced)
    if not kinds:
        return "a tile that is all gone"
    if len(kinds) > _WAITS_NAMED:
        return f"any of {len(kinds)} kinds ({copies(kinds)} left)"
    return f"{listing((tile_of(kind).name for kind, _ in kinds), 'or')} ({copies(kinds)} left)"


def _doing(view: SeatView, action: Action) -> str:
    """A choice as the subject of a sentence."""
    match action.kind:
        case ActionKind.DISCARD:
            return f"Discarding {_tile(view, action)}"
        case ActionKind.RIICHI:
            return f"Riichi on {_tile(view, action)}"
        case ActionKind.PASS:
            return "Passing"
        case ActionKind.CHOW:
            return f"The chow with {tiles_words(action.tiles, view.red_fives)}"
    return f"The {action.kind.words}"


def _tile(view: SeatView, action: Action) -> str:
    return f"the {tile_words(action.tiles[0], view.red_fives)}"


def _start(words: str) -> str:
    return words[0].upper() + words[1:]
