"""Writes to the `.env` file, which holds the token and so is for its owner alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dotenv import dotenv_values, set_key

from ladder.storage.files import OWNER_ONLY
from tgbot.runtime.settings import SetupError

FILE = Path(".env")


def store(name: str, value: str) -> None:
    """The other lines stay. The file is replaced whole or not at all."""
    with _explained():
        FILE.touch(OWNER_ONLY)
        FILE.chmod(OWNER_ONLY)
        # Settings are read in any case of letters, so each spelling must get the new value.
        for spelling in [key for key in dotenv_values(FILE) if key.upper() == name] or [name]:
            # Docker would take quotes for a part of the value.
            set_key(FILE, spelling, value, quote_mode="never", follow_symlinks=True)


def keep_private() -> None:
    with _explained():
        if FILE.stat().st_mode & 0o077:
            FILE.chmod(OWNER_ONLY)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"Cannot write {FILE.absolute()}: {error.strerror}.") from None
