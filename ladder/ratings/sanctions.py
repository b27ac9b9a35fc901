"""What can be done about cheating."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from sqlmodel import Session, col, select, update

from ladder.matches.models import Match
from ladder.players import Player
from ladder.ratings import stored
from ladder.ratings.models import NOT_VOIDED, Result
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

_LARGEST_ID = 2**31 - 1
_TELEGRAM_DIGITS = 18


class Refusal(Enum):
    NO_SUCH_MATCH = auto()
    NO_RESULT = auto()
    NO_SUCH_PLAYER = auto()


@dataclass(frozen=True, slots=True)
class Voided:
    ladder: str | None
    """To be rebuilt."""
    was_already: bool


@dataclass(frozen=True, slots=True)
class BanOutcome:
    player_id: int
    name: str | None
    was_already: bool


def void(tx: Transaction, match_id: int) -> Voided:
    if not 0 < match_id <= _LARGEST_ID or tx.session.get(Match, match_id) is None:
        raise RefusedError(Refusal.NO_SUCH_MATCH)
    result = tx.session.exec(select(Result).where(Result.match_id == match_id)).first()
    if result is None:
        raise RefusedError(Refusal.NO_RESULT)
    was_already = result.voided
    void_all(tx, [result.sequence], struck_by=None)
    return Voided(result.ladder, was_already)


def void_all(tx: Transaction, sequences: Collection[int], struck_by: int | None) -> None:
    """Their ladder and seasons are wrong until they have been rebuilt."""
    standing = update(Result).where(col(Result.sequence).in_(sequences), NOT_VOIDED)
    tx.session.exec(standing.values(voided=True, struck_by=struck_by))


def set_ban(tx: Transaction, who: str, *, banned: bool) -> BanOutcome:
    """`who` is our id of the player, `@username`, or `tg:` and a Telegram id."""
    player = _find(tx.session, who.strip().lower())
    if player is None:
        raise RefusedError(Refusal.NO_SUCH_PLAYER)
    was_already, player.banned = player.banned == banned, banned
    stored.relist(tx.session, player.id)
    return BanOutcome(player.id, player.name, was_already)


def _find(session: Session, who: str) -> Player | None:
    digits = who.removeprefix("tg:")
    if who.startswith("@") and who.isascii():
        match = col(Player.username) == who[1:]
    elif not (digits.isdecimal() and len(digits) <= _TELEGRAM_DIGITS):
        return None
    elif digits != who:
        match = col(Player.telegram_id) == int(digits)
    elif int(digits) <= _LARGEST_ID:
        match = col(Player.id) == int(digits)
    else:
        return None
    return session.exec(select(Player).where(match)).first()
