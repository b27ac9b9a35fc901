"""Where the live screens are, and which pictures are uploaded, so that a restart finds them."""

from dataclasses import asdict, dataclass

from sqlalchemy import BigInteger
from sqlmodel import Field, Session, col, delete, select

from ladder.storage.database import Transaction
from ladder.storage.rows import Row


@dataclass(frozen=True, slots=True)
class Post:
    chat_id: int
    message_id: int
    has_photo: bool = False
    viewer_id: int | None = None
    """The only user who sees it, if it is ephemeral."""


class LivePost(Row, table=True):
    __tablename__ = "posts"

    key: str = Field(primary_key=True)
    chat_id: int = Field(sa_type=BigInteger)
    message_id: int = Field(sa_type=BigInteger)
    has_photo: bool
    viewer_id: int | None = Field(sa_type=BigInteger)


class Upload(Row, table=True):
    __tablename__ = "uploads"

    key: str = Field(primary_key=True)
    file_id: str


def live(session: Session) -> dict[str, Post]:
    return {
        row.key: Post(row.chat_id, row.message_id, row.has_photo, row.viewer_id)
        for row in session.exec(select(LivePost))
    }


def keep(tx: Transaction, key: str, post: Post) -> None:
    tx.session.merge(LivePost(key=key, **asdict(post)))


def drop(tx: Transaction, key: str) -> None:
    tx.session.exec(delete(LivePost).where(col(LivePost.key) == key))


def uploads(session: Session) -> dict[str, str]:
    return {row.key: row.file_id for row in session.exec(select(Upload))}


def keep_upload(tx: Transaction, key: str, file_id: str) -> None:
    tx.session.merge(Upload(key=key, file_id=file_id))
