"""What one cell says: a number, a face by name, a mark, or a heading of a known kind."""

import re
from enum import IntEnum

from mahjong_dice.spelling import fold


class Kind(IntEnum):
    EMPTY = 0
    MISSING = 1
    TEXT = 2
    WHOLE = 3
    DECIMAL = 4


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(words.split())})s?")


# Each is matched against a whole heading, as `plain` gives it.
DIE = _any_of(
    r"(which.)?(die|dice|cube)(.?(name|id|no|number|colou?r|type|label|used|set))? "
    r"colou?r which brand"
)
LABEL = _any_of("name id")
TOSS = _any_of(r"(.*\b)?(roll|rolled|throw|toss|tosse|face|pip|result|outcome)(.?\d)?")
FACE = _any_of(r"(die.|dice.)?(face|side|pip|spot|eye)(.value|.up|.number)?")
RESULT = _any_of(rf"{FACE.pattern} value result outcome number score roll rolled throw toss")
COUNT = _any_of(
    r"(observed.)?(count|freq|frequency) tally times(.\w+)? n observed obs occurrence qty hit "
    r"(number|no).of.\w+ throws rolls tosses"
)
SUMMARY = _any_of(r"(grand.|sub.?)?total(.throw|.roll)? sum mean average avg median count all")
DERIVED = _any_of(
    r"(.*\b)?(%|percent|percentage|pct|share|expected|cumulative|diff|chi)(\b.*)? .*%.*"
)
RUNNING = _any_of(r"(roll|throw|toss|trial|attempt)(.?(no|nr|num|number|id))? n i no nr # index")
NTH_THROW = _any_of(r"(roll|throw|toss|trial|attempt).?#?.?\d+")
BESIDE = _any_of(
    r"(.*\b)?(date|time|timestamp|day|month|year|hour|minute|player|thrower|roller|seat|round|"
    r"hand|game|session|table|batch|total|sum|note|comment|remark|double|id|index|student|pupil|"
    r"person|member|user|dealer|group|team|class|club|venue|week|when|by)(\b.*)? "
    r"(roll|throw|toss|trial|row).?(no|nr|num|number|#) no nr # row trial name who wind wall sides"
)
WHEN = _any_of("date time day session batch")
SPELT_FACE = _any_of(r"[a-z]+ (face|side|count).?\d+ \d+.?s")
DIE_NAME = re.compile(
    r"(.*\b)?(d\d+|die|dice|white|black|red|blue|green|yellow|orange|purple|gr[ae]y|ivory)\b.*"
)
NO_DIE = _any_of(
    r"east south west north [eswn] 東 南 西 北 odd even high low ye no y true false [ap]m "
    r"(mon|tue|wed|thu|fri|sat|sun)(\w*day)? "
    r"(\d+.?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(r?uary|ch|il|e|y|ust|t?ember|ober)?(.?\d+)*"
)
"""Words in the body of a log that sort its rows, but not by die."""
MARKS = dict.fromkeys(("1", "x", "✓", "✔", "true", "yes", "y"), 1) | dict.fromkeys(
    ("0", "", "-", "false", "no", "n"), 0
)
_MISSING = frozenset(("-", "--", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none"))
_NAMES = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_NAMED = {
    name + ending: face for face, name in enumerate(_NAMES.split(), 1) for ending in ("", "s", "es")
}
_WHOLE = re.compile(r"([-+]?[0-9]{1,15})(?:[.,]0{1,2}|\.0{4,}|[.:)])?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.' ’_])[0-9]{3}(?:\1[0-9]{3}){0,3}(?:(?!\1)[.,]0+)?")
_DECIMAL = re.compile(r"[-+]?[0-9]*[.,]?[0-9]+(?:e[-+]?[0-9]+)? ?%?")


def classify(text: str) -> tuple[Kind, int]:
    """A cell's kind, and its value if it is a whole number."""
    text = fold(text).strip().removeprefix("'")
    if not text:
        return Kind.EMPTY, 0
    if whole := _WHOLE.fullmatch(text):
        return Kind.WHOLE, int(whole[1])
    if grouped := _GROUPED.fullmatch(text):
        return Kind.WHOLE, int(re.split("[.,]", text.replace(grouped[1], ""))[0])
    if len(text) < 40 and _DECIMAL.fullmatch(text):
        number = float(text.replace(",", ".")) if "e" in text and "%" not in text else 0.5
        is_whole = number.is_integer() and abs(number) < 1e15
        return (Kind.WHOLE, int(number)) if is_whole else (Kind.DECIMAL, 0)
    return (Kind.MISSING if text in _MISSING else Kind.TEXT), 0


def plain(text: str) -> str:
    """A heading without its letter case, punctuation and underscores."""
    return " ".join(re.sub(r"[^\w#%]|_", " ", fold(text[:200])).split())


def says(heading: str, *kinds: re.Pattern[str]) -> bool:
    return any(kind.fullmatch(plain(heading)) for kind in kinds)


def named_face(text: str) -> int | None:
    """The face that a label such as '3', 'three', '3s', 'face 3' or 'c3' stands for."""
    kind, value = classify(text)
    if kind is Kind.WHOLE:
        return value
    label = re.sub(r"^(face|side|count|rolled|is|[cfn](?= ?\d)) ?", "", plain(text))
    digits = re.fullmatch(r"([0-9]{1,4}) ?(s|pips?)?", label)
    return int(digits[1]) if digits else _NAMED.get(label)
