"""People. Their Telegram id and name stand in this table and nowhere else."""

import json
from dataclasses import dataclass

from sqlalchemy import BigInteger
from sqlmodel import Field, Session, col, select

from ladder.storage.database import Transaction
from ladder.storage.rows import Row
from ladder.storage.serials import public_serial


@dataclass(frozen=True, slots=True)
class PlayerInfo:
    id: int
    telegram_id: int | None
    name: str | None
    """None, like the Telegram id, once they have asked to be forgotten."""
    language: str
    prefers_private: bool
    reachable: bool
    """Whether the bot may write to them in private."""


@dataclass(frozen=True, slots=True)
class Profile:
    """What Telegram says of a user with each update."""

    telegram_id: int
    name: str
    username: str | None = None
    language: str | None = None


class Player(Row, table=True):
    __tablename__ = "players"

    id: int = public_serial()
    telegram_id: int | None = Field(sa_type=BigInteger, unique=True)
    name: str | None
    namesake_numbers: str | None = None
    """As JSON, by group id: the number that follows the name where somebody had it first."""
    username: str | None = Field(default=None, index=True)
    """In lower case."""
    telegram_language: str | None = None
    chosen_language: str | None = None
    prefers_private: bool = False
    reachable: bool = False
    banned: bool = Field(default=False, index=True)

    def name_in(self, group_id: int | None) -> str | None:
        number = _numbers(self.namesake_numbers).get(str(group_id))
        return f"{self.name} {number}" if number else self.name

    def number_in(self, group_id: int, number: int) -> None:
        self.namesake_numbers = json.dumps(
            _numbers(self.namesake_numbers) | {str(group_id): number}
        )

    def info(self, group_id: int | None = None) -> PlayerInfo:
        """With the name that they go by in that group."""
        name = self.name_in(group_id)
        language = self.chosen_language or self.telegram_language or "en"
        return PlayerInfo(
            self.id, self.telegram_id, name, language, self.prefers_private, self.reachable
        )


# With `= false`, SQLite would start from the flag's index, and so read nearly every row.
NOT_BANNED = col(Player.banned).is_not(True)


def find(session: Session, telegram_id: int) -> Player | None:
    return session.exec(select(Player).where(Player.telegram_id == telegram_id)).first()


def name_of(session: Session, player_id: int, group_id: int | None) -> str | None:
    player = session.get(Player, player_id)
    return player.name_in(group_id) if player else None


def known(session: Session, who: int | str) -> PlayerInfo | None:
    """By Telegram id or by username."""
    by = Player.telegram_id == who if isinstance(who, int) else Player.username == who.lower()
    player = session.exec(select(Player).where(by)).first()
    return player.info() if player else None


def meet(tx: Transaction, profile: Profile, *, in_private: bool = False) -> PlayerInfo:
    """The person behind an update: added if new, brought up to date if not."""
    player = find(tx.session, profile.telegram_id)
    before = player.info() if player else None
    player = player or tx.insert(Player(telegram_id=profile.telegram_id, name=profile.name))
    if player.name != profile.name:
        player.name, player.namesake_numbers = profile.name, None
    _claim_username(tx.session, player, profile.username.lower() if profile.username else None)
    player.telegram_language = profile.language or player.telegram_language
    player.reachable |= in_private
    if before not in (None, player.info()):
        tx.changed(player.info())
    return player.info()


def update(
    tx: Transaction,
    player_id: int,
    *,
    language: str | None = None,
    prefers_private: bool | None = None,
    reachable: bool | None = None,
) -> PlayerInfo:
    player = tx.session.get_one(Player, player_id)
    if language is not None:
        player.chosen_language = language
    if prefers_private is not None:
        player.prefers_private = prefers_private
    if reachable is not None:
        player.reachable = reachable
    tx.changed(player.info())
    return player.info()


def _numbers(stored: str | None) -> dict[str, int]:
    return json.loads(stored) if stored else {}


def _claim_username(session: Session, player: Player, username: str | None) -> None:
    """Usernames change hands, and must lead to whoever was last seen with them."""
    if username and username != player.username:
        for former in session.exec(select(Player).where(Player.username == username)):
            former.username = None
    player.username = username
