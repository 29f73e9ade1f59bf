"""The `mahjong-dice` process: settings for a quick start, then the command line."""

import gc
import os
import sys


def run() -> None:
    # The matrices here are small, so BLAS threads only slow them; and no pydantic plugin is wanted.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Imports make many objects and little garbage, at the start as at the end.
    gc.set_threshold(200_000)
    try:
        from mahjong_dice.cli import main

        main()
    except BaseException as error:
        if not _follows_ctrl_c(error):
            raise
        sys.exit(130)
    finally:
        gc.freeze()


def _follows_ctrl_c(error: BaseException | None) -> bool:
    """Ctrl-C in the middle of an import can come out wrapped in another error."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


if __name__ == "__main__":
    run()
