"""A review as one web page that needs no other file. page.html is its template."""

from functools import cache

from jinja2 import Template
from markupsafe import Markup

from mahjong_dice.analysis.review import words
from mahjong_dice.analysis.review.result import Review
from mahjong_dice.errors import printable
from mahjong_dice.game.tiles import tile_set
from mahjong_dice.game.view import SeatView
from mahjong_dice.render import tile_art
from mahjong_dice.render.templates import templates_in
from mahjong_dice.render.words import counted, rough, rough_percent
from mahjong_dice.table.playing import notes
from mahjong_dice.table.playing.hint import amount, copies, distance_words
from mahjong_dice.table.words import score_words

_DRAWN = 20  # mistakes


def review_page(review: Review) -> str:
    largest = max(abs(part) for part in (review.choices, review.dice, review.rest))
    return _template().render(
        review=review,
        drawn=review.mistakes[:_DRAWN],
        others=review.mistakes[_DRAWN:],
        largest=largest or 1,
    )


def _tile(view: SeatView, tile: int | None) -> Markup:
    """Draw a tile by its id, or None as one that lies face down."""
    if tile is None:
        return tile_art.tile(tile_art.BACK, "a tile face down")
    face, is_red = tile_set(view.setting.rules.tiles)[tile], tile in view.red_fives
    return tile_art.tile(face.label, f"red {face.name}" if is_red else face.name, red=is_red)


@cache
def _template() -> Template:
    environment = templates_in("mahjong_dice.analysis")
    helpers = (
        amount,
        copies,
        counted,
        distance_words,
        printable,
        rough,
        rough_percent,
        score_words,
    )
    environment.globals |= {helper.__name__: helper for helper in helpers}
    environment.globals |= {
        "words": words,
        "notes": notes,
        "tile": _tile,
        "sprite": tile_art.sprite,
    }
    return environment.get_template("review/page.html")
