"""English headings. They only break a tie, where the numbers allow two readings."""

import re


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(words.split())})s?")


def _holding(words: str) -> re.Pattern[str]:
    return re.compile(rf"(.*\b)?{_any_of(words).pattern}(\b.*|\d+)?")


_NUMBER = r"(.?(no|nr|num|number|id|name|#))?"
_BESIDE = (
    "date time timestamp (week)?day month year hour minute week period session batch game round "
    "hand table seat wind wall player thrower roller dealer winner student pupil person member "
    "user group team class club venue by when note comment remark double id index row trial"
)

WHICH_DIE = _any_of(
    rf"(which.)?(die|dice|cube)({_NUMBER}|.?(colou?r|type|label|used|set)) colou?r which brand"
)
A_DIE = _holding(
    r"d\d+ die dice fair loaded white black red blue green yellow orange purple gr[ae]y ivory"
)
FACE = _any_of(r"(?!sides$)(die.|dice.)?(face|side|pip|spot|eye)(.value|.up|.number|.?\d+)? \d+.?s")
THROW = _any_of(
    rf"{FACE.pattern} (?!count.of)(.*\b)?(roll|rolled|throw|toss|tosse|result|outcome)(.?#?.?\d+)? "
    r"(trial|attempt).?#?.?\d+ value number score"
)
COUNT = _any_of(
    r"(observed.)?(count|freq|frequency)(.?\d+)? tally times(.\w+)? observed obs "
    r"occurrence qty hit (number|no).of.(?!dot|pip|spot)\w+ throws rolls tosses"
)
NTH_THROW = _any_of(rf"({THROW.pattern})(?<=\d) \d+")
ROW_NUMBER = _any_of(rf"(roll|throw|toss|trial|attempt){_NUMBER} n i no nr # index")
_WORD = _any_of(_BESIDE).pattern
BESIDE = _any_of(rf"({_WORD}.(of.)?)?{_WORD}{_NUMBER} no nr # name who sides")
ABOUT = _holding(_BESIDE)
"""Like BESIDE, but as one word of several. 'Game Science' is a make of dice, so this is weak."""
WHEN = _any_of("date time day session batch")
NO_DIE = _any_of(
    r"odd even high low [ap]m (mon|tue|wed|thu|fri|sat|sun)(\w*day)? "
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(r?uary|ch|il|e|y|ust|t?ember|ober)?"
)
"""Words that sort a log's rows, but not by die."""
PART = re.compile(
    r"\b((page|sheet|part|session|lesson|day|week|night|round|game) ?\d+( of \d+)?|continued"
    r"|morning|afternoon|evening|(east|south|west|north) round"
    rf"|(^\d+ )?{NO_DIE.pattern}( \d+)*|\d{{4}} \d\d \d\d|\d\d? \d\d? \d{{4}})\b"
)
"""What tells the parts of one long log apart in their titles."""
LATE = _holding("tie.?break(er)? extra (semi)?final semi last late play.?off replay")
SUMMARY = _any_of(
    r"(\w+.|sub)?total(.\w+)? sum mean average avg median mode range count all (min|max)imum"
)
WORKED_OUT = _holding(
    r".*(?<!\d)%.* percent percentage pct share expected cumulative diff(erence)? chi total sum"
)
