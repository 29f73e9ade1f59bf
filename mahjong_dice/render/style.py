"""The look of every plot, whatever the user's matplotlibrc says."""

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mahjong_dice.render.fonts import MAIN_FONT

_STYLE: dict[Any, Any] = {
    "font.family": [MAIN_FONT],
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11,
    "legend.frameon": False,
    "savefig.dpi": 150,
    "svg.hashsalt": "mahjong-dice",
}


@contextmanager
def styled() -> Iterator[None]:
    """Inside the block matplotlib has its defaults and our style; afterwards, the user's again."""
    with _quiet():
        _load_matplotlib()
        import matplotlib

        with matplotlib.rc_context():
            matplotlib.rcdefaults()
            matplotlib.rcParams.update(_STYLE)
            yield


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence what matplotlib says of a matplotlibrc that is not used, and of each lost glyph."""
    log = logging.getLogger("matplotlib")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            yield
    finally:
        log.setLevel(level)


def _load_matplotlib() -> None:
    """Import it, though it reads the matplotlibrc as it loads, and fails on an unreadable one."""
    with warnings.catch_warnings(action="ignore"):
        try:
            import_module("matplotlib")
        except (OSError, UnicodeDecodeError):
            for name in [name for name in sys.modules if name.startswith("matplotlib.")]:
                del sys.modules[name]
            # A matplotlibrc in the working folder comes before all others.
            with TemporaryDirectory() as folder, chdir(folder):
                Path("matplotlibrc").touch()
                import_module("matplotlib")
