"""Read and write whole files, with the system's errors in the product's words."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mahjong_dice import limits
from mahjong_dice.errors import InputError, printable, quote

FILE_ENDINGS = (".yaml", ".yml")


@contextmanager
def file_errors(action: str, path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"Cannot {action} {printable(str(path))}: {cause}.") from None


def user_path(text: str | os.PathLike[str]) -> Path:
    """A path as typed, with `~` for the home folder."""
    try:
        if b"\0" in os.fsencode(text):
            raise InputError("A file name cannot hold a NUL character.")
    except UnicodeEncodeError as error:
        raise InputError(f"A file name cannot hold {quote(error.object[error.start])}.") from None
    return Path(os.path.expanduser(text))  # noqa: PTH111  Path's own raises on an unknown ~name


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  Path's own raises on a name that is too long


def read_bytes(path: Path, limit: int = limits.SMALL_FILE_BYTES) -> bytes:
    with file_errors("read", path), path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{printable(str(path))} is larger than the limit of {limit:,} bytes.")
    return data


def write_bytes(path: Path, data: bytes, *, keep: Iterable[Path] = ()) -> None:
    """Write all of `data` or leave `path` as it was. Files in `keep` are never written over."""
    with file_errors("write", path):
        if path.exists() and any(kept.exists() and path.samefile(kept) for kept in keep):
            raise InputError(f"{printable(str(path))} is an input. Save under another name.")
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe cannot be replaced
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
