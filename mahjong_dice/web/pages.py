"""Jinja, set up for the templates of every kind of table."""

import json
from functools import cache, lru_cache

import segno
from jinja2 import Environment
from markupsafe import Markup

from mahjong_dice import limits
from mahjong_dice.render.templates import templates_in
from mahjong_dice.render.tile_art import sprite


def render(template: str, **values: object) -> Markup:
    """Fill in a file of `templates/`. Every value is escaped, unless it is `Markup`."""
    return Markup(_environment().get_template(template).render(values))


@lru_cache(maxsize=4096)
def send(do: str, **fields: object) -> Markup:
    """The attribute that makes a button send a message: `<button {{ send("sit", chair=2) }}>`."""
    message = {"do": do} | {name: str(value) for name, value in fields.items()}
    return Markup('data-send="{}"').format(json.dumps(message))


@lru_cache(maxsize=4)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", svgclass="qr"))


@cache
def _environment() -> Environment:
    environment = templates_in("mahjong_dice.web", "templates")
    environment.globals.update(send=send, qr_code=_qr_code, limits=limits, sprite=sprite)
    return environment
