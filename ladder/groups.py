"""Group chats and their defaults. Our own id outlives the chat id, which an upgrade changes."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from zoneinfo import ZoneInfo

from sqlalchemy import BigInteger, bindparam
from sqlalchemy import update as update_rows
from sqlmodel import Field, Session, col, select

from core.rules import Rules, make_rules
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row
from ladder.storage.serials import public_serial
from ladder.unreadable import reading

DEFAULT_VARIANT = "hungarian"
"""It has the fewest cards and the fewest special ones, so it is the easiest to begin with."""
_HOME_VARIANTS = {"hu": "hungarian", "pl": "polish", "ro": "romanian"}


@dataclass(frozen=True, slots=True)
class Topic:
    thread_id: int | None
    """None is General."""
    name: str
    """Empty where Telegram has not told us."""


@dataclass(frozen=True, slots=True)
class GroupInfo:
    """A group as screens see it."""

    id: int
    chat_id: int | None
    title: str
    language: str
    rules: Rules
    turn_seconds: float | None
    """None means the operator's default."""
    time_zone: str | None
    pictures: bool
    has_bot: bool
    topics: tuple[Topic, ...] = ()
    """Those to which the bot keeps. Empty means all."""

    def allows(self, thread_id: int | None) -> bool:
        return not self.topics or any(each.thread_id == thread_id for each in self.topics)

    def topic_for(self, thread_id: int | None) -> int | None:
        """Where something goes that was meant for that topic."""
        return thread_id if self.allows(thread_id) else self.topics[0].thread_id


class Group(Row, table=True):
    __tablename__ = "groups"

    id: int = public_serial()
    chat_id: int | None = Field(sa_type=BigInteger, unique=True)
    former_chat_id: int | None = Field(default=None, sa_type=BigInteger, index=True)
    inline_chat_id: int | None = Field(default=None, sa_type=BigInteger, index=True)
    """What stands for its id in a press on an inline message."""
    title: str
    language: str
    variant: str = DEFAULT_VARIANT
    options: str = "{}"
    shelved_rules: str = Field(default="{}", sa_column_kwargs={"server_default": "{}"})
    """The house rules of variants that the group has switched away from."""
    turn_seconds: float | None = None
    time_zone: str | None = None
    pictures: bool = True
    has_bot: bool = True
    topics: str = Field(default="[]", sa_column_kwargs={"server_default": "[]"})
    """The topics of a forum to which the bot keeps, each a thread id and a name."""

    def info(self) -> GroupInfo:
        with reading("groups", self.id):
            rules = stored_rules(self.variant, self.options)
            topics = tuple(Topic(*each) for each in json.loads(self.topics))
            if self.time_zone:
                ZoneInfo(self.time_zone)
        return GroupInfo(
            self.id,
            self.chat_id,
            self.title,
            self.language,
            rules,
            self.turn_seconds,
            self.time_zone,
            self.pictures,
            self.has_bot,
            topics,
        )


def home_variant(language: str) -> str:
    """For a code such as `pl` or `pl-PL`."""
    return _HOME_VARIANTS.get(language.lower().partition("-")[0], DEFAULT_VARIANT)


@lru_cache(maxsize=256)
def stored_rules(variant: str, options: str) -> Rules:
    return make_rules(variant, json.loads(options))


def stored_options(rules: Rules) -> str:
    return json.dumps(rules.house_rules)


def switch_variant(
    present: Rules, shelved: str, variant: str, usual: Rules | None = None
) -> tuple[Rules, str]:
    """The variant with the house rules that it last had, and the shelf with `present` on it."""
    shelf = json.loads(shelved) | {present.name: present.house_rules}
    otherwise = usual.house_rules if usual and usual.name == variant else {}
    return make_rules(variant, shelf.get(variant, otherwise)), json.dumps(shelf)


def find(session: Session, chat_id: int) -> Group | None:
    by_id = select(Group).where((Group.chat_id == chat_id) | (Group.former_chat_id == chat_id))
    return session.exec(by_id).first()


_NOTE_INLINE_CHAT_ID = Prepared(update_rows(Group).where(col(Group.chat_id) == bindparam("chat")))


def note_inline_chat_id(tx: Transaction, chat_id: int, inline_chat_id: int) -> None:
    _NOTE_INLINE_CHAT_ID.run(tx.session, chat=chat_id, inline_chat_id=inline_chat_id)


def chat_known_as(session: Session, inline_chat_id: int) -> int | None:
    known = select(Group.chat_id).where(Group.inline_chat_id == inline_chat_id)
    return session.exec(known).first()


def info(session: Session, group_id: int) -> GroupInfo:
    return session.get_one(Group, group_id).info()


def info_at(session: Session, chat_id: int) -> GroupInfo | None:
    group = find(session, chat_id)
    return group.info() if group else None


def unchanged(session: Session, chat_id: int, title: str) -> GroupInfo | None:
    """What `meet` would return, where it would have nothing to write."""
    group = info_at(session, chat_id)
    return group if group and (group.title, group.has_bot) == (title, True) else None


def meet(tx: Transaction, chat_id: int, title: str, language: str) -> GroupInfo:
    """The group behind an update. A new one speaks and plays as whoever brought the bot."""
    group = find(tx.session, chat_id)
    if group is None:
        new = Group(chat_id=chat_id, title=title, language=language, variant=home_variant(language))
        return tx.insert(new).info()
    if (group.title, group.has_bot) != (title, True):
        group.title, group.has_bot = title, True
        tx.changed(group.info())
    return group.info()


def update(
    tx: Transaction,
    group_id: int,
    *,
    rules: Rules | None = None,
    variant: str | None = None,
    turn_seconds: float | None = None,
    language: str | None = None,
    time_zone: str | None = None,
    pictures: bool | None = None,
    has_bot: bool | None = None,
) -> GroupInfo:
    group = tx.session.get_one(Group, group_id)
    if variant is not None:
        rules, group.shelved_rules = switch_variant(
            group.info().rules, group.shelved_rules, variant
        )
    if rules is not None:
        group.variant, group.options = rules.name, stored_options(rules)
    given = {
        "turn_seconds": turn_seconds,
        "language": language,
        "time_zone": time_zone,
        "pictures": pictures,
        "has_bot": has_bot,
    }
    group.sqlmodel_update({name: value for name, value in given.items() if value is not None})
    tx.changed(group.info())
    return group.info()


def migrate(tx: Transaction, old_chat_id: int, new_chat_id: int) -> None:
    """The group became a supergroup. Telegram says so more than once."""
    group = find(tx.session, old_chat_id)
    if group is None or group.chat_id == new_chat_id:
        return
    # An update from the supergroup can overtake the news, and make it look like a new group.
    if stranger := find(tx.session, new_chat_id):
        stranger.chat_id = None
        tx.session.flush()
    group.former_chat_id, group.chat_id, group.has_bot = old_chat_id, new_chat_id, True
    tx.changed(group.info())


def successors(session: Session, chat_ids: Collection[int]) -> set[int]:
    """The present ids of those of these chats that have become supergroups."""
    moved = select(Group.chat_id).where(col(Group.former_chat_id).in_(chat_ids))
    return {chat_id for chat_id in session.exec(moved) if chat_id is not None}
