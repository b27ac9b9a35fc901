"""Where the live screens are, and which pictures are uploaded, so that a restart finds them."""

from collections.abc import Collection
from dataclasses import asdict, dataclass

from sqlalchemy import BigInteger, bindparam
from sqlmodel import Field, Session, col, delete, insert, select

from ladder.shards import ALL, Shards, shard_of
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row


@dataclass(frozen=True, slots=True)
class Post:
    chat_id: int
    message_id: int
    has_photo: bool = False
    viewer_id: int | None = None
    """The only user who sees it, if it is ephemeral."""
    inline_id: str | None = None
    """All that names an inline message. Its `chat_id` only says whose allowance it uses."""


class LivePost(Row, table=True):
    __tablename__ = "posts"

    key: str = Field(primary_key=True)
    chat_id: int = Field(sa_type=BigInteger)
    message_id: int = Field(sa_type=BigInteger)
    has_photo: bool
    viewer_id: int | None = Field(sa_type=BigInteger)
    inline_id: str | None = None


class Upload(Row, table=True):
    __tablename__ = "uploads"

    key: str = Field(primary_key=True)
    file_id: str


_LIVE = Prepared(select(LivePost.key).where(col(LivePost.key).in_(bindparam("keys"))))
_KEEP = Prepared(insert(LivePost).inline())
_BY_KEY = delete(LivePost).where(col(LivePost.key) == bindparam("key"))
_DROP = Prepared(_BY_KEY)
_DROP_FROM_CHAT = Prepared(_BY_KEY.where(col(LivePost.chat_id) == bindparam("chat")))


def live(session: Session, shards: Shards = ALL) -> dict[str, Post]:
    rows = session.connection().execute(select(LivePost))
    return {
        row.key: Post(row.chat_id, row.message_id, row.has_photo, row.viewer_id, row.inline_id)
        for row in rows
        if shard_of(row.chat_id) in shards
    }


def ids_after(session: Session, prefix: str) -> set[int]:
    """The ids in the keys of those live screens that a stop may have left out of date."""
    keys = session.exec(select(LivePost.key).where(col(LivePost.key).startswith(prefix)))
    return {int(key.removeprefix(prefix).partition("/")[0]) for key in keys}


def is_any_live(session: Session, keys: Collection[str]) -> bool:
    return bool(keys and _LIVE.run(session, keys=[*keys]))


def keep(tx: Transaction, key: str, post: Post) -> None:
    _DROP.run(tx.session, key=key)
    _KEEP.run(tx.session, key=key, **asdict(post))


def drop(tx: Transaction, key: str, chat_id: int) -> None:
    """Not if the key has gone on to a message in another chat."""
    _DROP_FROM_CHAT.run(tx.session, key=key, chat=chat_id)


def uploads(session: Session) -> dict[str, str]:
    return {row.key: row.file_id for row in session.exec(select(Upload))}


def keep_upload(tx: Transaction, key: str, file_id: str) -> None:
    tx.session.merge(Upload(key=key, file_id=file_id))
