"""What one cell says: a number, a face or a seat by name, a mark, or a whole toss."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from enum import IntEnum
from itertools import compress, count

import numpy as np
from numpy.typing import NDArray

from mahjong_dice.spelling import fold
from mahjong_dice.workshop.audit.account import Numbers


class Kind(IntEnum):
    EMPTY = 0
    MISSING = 1
    TEXT = 2
    WHOLE = 3
    FIGURE = 4
    """A decimal or a spreadsheet's error: it stands where a number was meant."""


_SEAT_NAMES = ("east e 東 东", "south s 南", "west w 西", "north n 北")
SEATS = {name: seat for seat, names in enumerate(_SEAT_NAMES, 1) for name in names.split()}
_MARKS = {"x": 1, "true": 1, "yes": 1, "y": 1, "": 0, "false": 0, "no": 0, "n": 0}
_MISSING = frozenset(("?", "na", "n/a", "#n/a", "nan", "null", "none"))
_NAMES = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_NAMED = {name + end: n for n, name in enumerate(_NAMES.split(), 1) for end in ("", "s", "es")}
_ONES = bytes.maketrans(b"23456789", b"11111111")
_WHOLE = re.compile(r"(?:[\[(](?!\d+\]))?([-+]?[0-9]{1,15})(?:[.,]0{1,2}|\.0{4,}|[.:)\]])?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.' ’_])[0-9]{3}(?:\1[0-9]{3}){0,3}(?:(?!\1)[.,]0+)?")
_DECIMAL = re.compile(r"[-+]?[0-9]{0,20}[.,]?[0-9]{1,20}(?:e[-+]?[0-9]+)? ?%?")
_ERROR = re.compile(r"#[a-z/0]+[!?]|#.* in cell \w+")
_TOSS = re.compile(r"[(\[]?(\d\d?(?:(?: ?(?:[-+&/,;]|and) ?| +)\d\d?){1,9})[)\]]?(?: ?= ?\d+)?")
_LABELLED = re.compile(r"(.{1,60}?)(?: ?[:=] +|[.)] +| [-–] |(?<=\D)[:=(]|:(?=\d$))\[?(-?\d\d?)")


def classify(text: str) -> tuple[Kind, int]:
    """A cell's kind, and its value if it is a whole number."""
    text = fold(text).strip().removeprefix("'")
    if not text:
        return Kind.EMPTY, 0
    if text[0].isalpha():
        return (Kind.MISSING if text in _MISSING else Kind.TEXT), 0
    if whole := _WHOLE.fullmatch(text):
        return Kind.WHOLE, int(whole[1])
    if grouped := _GROUPED.fullmatch(text):
        return Kind.WHOLE, int(re.split("[.,]", text.replace(grouped[1], ""))[0])
    if _DECIMAL.fullmatch(text):
        number = float(text.replace(",", ".")) if "e" in text and "%" not in text else 0.5
        is_whole = number.is_integer() and abs(number) < 1e15
        return (Kind.WHOLE, int(number)) if is_whole else (Kind.FIGURE, 0)
    if _ERROR.fullmatch(text):
        return Kind.FIGURE, 0
    return (Kind.MISSING if text in _MISSING or not text.strip("-:–—") else Kind.TEXT), 0


def classify_all(texts: list[str]) -> tuple[NDArray[np.int8], Numbers, list[str], Numbers]:
    """Each text's kind and value, the different shapes, and each text's place among those.

    'Hand 70' and 'Hand 20' both have the shape 'Hand 10'. A million timestamps have few shapes,
    so only these are parsed, and the texts that may be whole numbers.
    """
    digits = (int(text) if text.isdecimal() and len(text) < 16 else -1 for text in texts)
    values, shape_of = np.fromiter(digits, np.int64, len(texts)), np.zeros(len(texts), np.int64)
    others = (text.encode(errors="replace") for text in compress(texts, (values < 0).tolist()))
    place_of = defaultdict(count(1).__next__, {b"1": 0})
    shape_of[values < 0] = [place_of[text.translate(_ONES)] for text in others]
    shapes = [shape.decode() for shape in place_of]
    shape_kinds = [classify(shape)[0] for shape in shapes]
    may_be_whole = [
        kind is Kind.WHOLE or (kind is Kind.FIGURE and "e" in fold(shape))  # as 1.25E+02 is
        for shape, kind in zip(shapes, shape_kinds, strict=True)
    ]
    kinds = np.array(shape_kinds, np.int8)[shape_of]
    for at in np.flatnonzero(np.array(may_be_whole)[shape_of] & (values < 0)).tolist():
        kinds[at], values[at] = classify(texts[at])
    return kinds, np.where(kinds == Kind.WHOLE, values, 0), shapes, shape_of


def plain(text: str) -> str:
    """A cell without its letter case, punctuation and underscores."""
    return " ".join(re.sub(r"[^\w#%]|_", " ", fold(text[:200])).split())


def says(text: str, *kinds: re.Pattern[str]) -> bool:
    return text != "" and any(kind.fullmatch(plain(text)) for kind in kinds)


def stem(text: str) -> str:
    """What labels like 'Hand 1' and 'Hand 20', or '1 pip' and '2 pips', have in common."""
    return re.sub(r" ?\d+ ?", "#", plain(text)).removesuffix("s")


def named_face(text: str) -> int | None:
    """The face that a label such as '3', 'three', 'West', '3s' or '3の目' stands for."""
    (kind, value), label = classify(text), plain(text)
    if kind is Kind.WHOLE:
        return value
    if len(numbers := re.findall(r"\d+", label)) == 1 and kind is Kind.TEXT:
        return int(numbers[0][:15])
    return SEATS.get(label) or _NAMED.get(label.rpartition(" ")[2])


def faces_among(labels: Iterable[str]) -> dict[str, int]:
    """The labels that are faces. They must be worded alike, so 'Total of 60' is none."""
    families: dict[str, dict[str, int]] = {"": {}}
    for label in labels:
        if (face := named_face(label)) is not None:
            wording = "#" if classify(label)[0] is Kind.WHOLE else stem(label)
            families.setdefault(wording if "#" in wording else "", {})[label] = face
    return max(families.values(), key=len)


def seat(text: str) -> int | None:
    return SEATS.get(plain(text))


def mark(text: str) -> int | None:
    """1 for a cell such as 'x', and 0 for one such as 'no'. A number stands for itself."""
    kind, value = classify(text)
    if kind is Kind.TEXT and not plain(text):
        return 1  # a sign such as ✓ or ○
    return value if kind is Kind.WHOLE else _MARKS.get(plain(text))


def parts(text: str) -> list[str]:
    """The faces of a toss such as '2+6=8', or the label and throw of 'Hand 1: 3'; else none."""
    if toss := _TOSS.fullmatch(text):
        return re.findall(r"\d+", toss[1])
    if labelled := _LABELLED.fullmatch(text):
        label, throw = labelled.groups()
        return [f"#{label}" if label.isdecimal() else label, throw]
    return []


def are_seats(labels: Collection[str]) -> bool:
    return len(labels) > 2 and all(map(seat, labels))
