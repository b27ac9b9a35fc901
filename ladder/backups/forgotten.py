"""The list of who has been forgotten. It lies with the backups, so that it outlives the database.

An entry names nobody. It has a player's number, and for a while a keyed hash of their Telegram id:
a bot that has lost its database numbers its players anew, and then only the hash finds the person.
"""

import logging
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from sqlmodel import Session, col, select

from ladder import remnants
from ladder.backups import summary
from ladder.players import Player
from ladder.storage import files

log = logging.getLogger(__name__)

_NAME = "forgotten.json"


@dataclass(frozen=True, slots=True)
class Entry:
    player_id: int
    origin: datetime | None
    """Of the database in which they had that number."""
    at: datetime
    key: str | None = None
    digest: str | None = None

    @property
    def hash_expires_at(self) -> datetime:
        return self.at + remnants.KEPT_FOR


class DamagedListError(Exception):
    """Its argument is the file."""


_ENTRIES = TypeAdapter(list[Entry])


def nameless(session: Session) -> dict[int, int | None]:
    """The forgotten as a database knows them: by number, with no Telegram id."""
    return dict.fromkeys(session.exec(select(Player.id).where(col(Player.telegram_id).is_(None))))


def read(folder: Path) -> list[Entry]:
    try:
        return _ENTRIES.validate_json((folder / _NAME).read_bytes())
    except FileNotFoundError:
        return []
    except ValidationError:
        raise DamagedListError(folder / _NAME) from None


def write(folder: Path, entries: list[Entry]) -> None:
    files.make_private_folder(folder)
    for leftover in folder.glob(f"{_NAME}.*.partial"):
        leftover.unlink()
    with files.written_whole(folder / _NAME) as partial:
        partial.write_bytes(_ENTRIES.dump_json(entries))


def update(
    folder: Path, players: Mapping[int, int | None], origin: datetime | None, now: datetime
) -> datetime | None:
    """Add players, given as numbers with Telegram ids. Returns when the next hash expires."""
    try:
        before = read(folder)
    except DamagedListError as error:
        log.warning("%s is damaged, and is made anew from the database", error)
        before = []
    entries = [e if now < e.hash_expires_at else replace(e, key=None, digest=None) for e in before]
    key = next((each.key for each in entries if each.key), None) or secrets.token_urlsafe(32)
    listed = {each.player_id for each in entries if each.origin in (None, origin)}
    for player_id, telegram_id in players.items():
        if telegram_id:
            entries.append(Entry(player_id, origin, now, key, remnants.digest(key, telegram_id)))
        elif player_id not in listed:
            entries.append(Entry(player_id, origin, now))
    if entries != before:
        write(folder, entries)
    return min((each.hash_expires_at for each in entries if each.digest), default=None)


def still_named(session: Session, entries: Iterable[Entry]) -> list[int]:
    """The players of a backup who have been forgotten since. Whoever came back before it stays."""
    copy, erased = summary.of(session), nameless(session)
    since = [
        each
        for each in entries
        if (copy.last_beat is None or each.at >= copy.last_beat)
        and not (each.player_id in erased and copy.origin in (None, each.origin))
    ]
    numbers = {e.player_id for e in since if not e.digest and copy.origin in (None, e.origin)}
    keys, digests = {each.key for each in since if each.key}, {each.digest for each in since}
    return [
        player_id
        for player_id, telegram_id in session.exec(select(Player.id, Player.telegram_id))
        if telegram_id
        and (player_id in numbers or any(remnants.digest(k, telegram_id) in digests for k in keys))
    ]
