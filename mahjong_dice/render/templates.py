"""Jinja, set up alike for every web page."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def templates_in(package: str, folder: str = "") -> Environment:
    """The templates of a package. They escape every value, and refuse an unknown name."""
    return Environment(
        loader=PackageLoader(package, folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
