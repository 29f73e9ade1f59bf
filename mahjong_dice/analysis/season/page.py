"""A season as one web page that needs no other file. page.html is its template."""

from functools import cache
from pathlib import Path

from jinja2 import Template

from mahjong_dice.analysis.season import words
from mahjong_dice.analysis.season.files import looks_like_a_record
from mahjong_dice.analysis.season.fix import advice
from mahjong_dice.analysis.season.pictures import Chart, chart, race_chart, walls_chart
from mahjong_dice.analysis.season.race import race_of
from mahjong_dice.analysis.season.result import Season
from mahjong_dice.errors import InputError, printable
from mahjong_dice.fairness.report.odds import verdict_words
from mahjong_dice.fairness.report.stacking import what_matters
from mahjong_dice.fairness.verdict import Finding
from mahjong_dice.render.templates import templates_in
from mahjong_dice.render.words import counted
from mahjong_dice.storage.disk import SEASON_PAGE, is_file, write_file
from mahjong_dice.table.standings import placings
from mahjong_dice.table.words import result_words, score_words
from mahjong_dice.workshop.audit.judge import DieAudit
from mahjong_dice.workshop.audit.words import dice_answer

_FIXED_TABLES = 4


def save_page(season: Season, path: Path, title: str | None) -> None:
    if path.suffix.lower() == ".jsonl" or (is_file(path) and looks_like_a_record(path)):
        raise InputError(
            f"{printable(str(path))} is a record, or is named like one. "
            "Give the page a name of its own, such as season.html."
        )
    write_file(path, page_html(season, title).encode(), SEASON_PAGE, keep=season.reading.damaged)


def page_html(season: Season, title: str | None) -> str:
    return _template().render(
        season=season,
        title=printable(str(title or "Our mahjong season")),
        days=sorted({words.day(evening) for evening in season.evenings if evening.date}),
        race=race_chart(race_of(season)),
        walls=[(walls, walls_chart(walls)) for walls in season.walls],
        dice=[(die, _die_chart(die), _die_caption(die)) for die in season.dice],
        biased=[die.name for die in season.dice if die.verdict.finding is Finding.BIASED],
        fixes=[(walls, advice(walls.odds)) for walls in season.walls[:_FIXED_TABLES]],
    )


@cache
def _template() -> Template:
    environment = templates_in("mahjong_dice.analysis.season")
    environment.globals |= {
        "words": words,
        "counted": counted,
        "placings": placings,
        "result_words": result_words,
        "score_words": score_words,
        "what_matters": what_matters,
    }
    return environment.get_template("page.html")


def _die_caption(die: DieAudit) -> str:
    if die.verdict.finding is Finding.BIASED:
        return dice_answer([die])[0]
    return f"{verdict_words(die.verdict).capitalize()}."


def _die_chart(die: DieAudit) -> Chart:
    return chart({str(face).title(): n for face, n in die.counts.items()}, die.sample.shares)
