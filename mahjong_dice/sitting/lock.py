"""Keep two tables from writing one record, while anybody may read it."""

import io
import os
from contextlib import suppress
from pathlib import Path

from mahjong_dice.errors import InputError, printable

# On Windows a locked file cannot be read either, so there a file beside the record takes the lock.
_LOCK_BESIDE = os.name == "nt"


class RecordLock:
    def __init__(self, record: io.FileIO, path: Path) -> None:
        import portalocker  # not before the first event, which keeps the first frame early

        self.is_held = True
        """False in a folder that cannot lock files, as on some network drives."""
        self._beside: io.FileIO | None = None
        if _LOCK_BESIDE:
            target = path.resolve()
            self._beside = io.FileIO(target.with_name(f".{target.name}.lock"), "a")
        try:
            portalocker.lock(self._beside or record, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            if self._beside:
                self._beside.close()
            raise InputError(
                f"Another table is using {printable(str(path))}. Close it, or name another file."
            ) from None
        except portalocker.LockException:
            self.is_held = False

    def release(self) -> None:
        """Clear up. A lock on the record itself ends when the record is closed."""
        if self._beside:
            with suppress(OSError):
                self._beside.close()
                Path(self._beside.name).unlink()
