"""The bot's messages in a group that are removed once they have served their purpose."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import BigInteger, Index
from sqlmodel import Field, col, delete, select

from ladder.clocks.countdown import Countdown
from ladder.clocks.timed import Timed, countdown
from ladder.due import Deadlines
from ladder.posts import Post
from ladder.storage.database import Transaction
from ladder.storage.rows import serial

REMARK_STAYS = timedelta(minutes=1)
PAGE_STAYS = timedelta(minutes=10)
# A page that a newer one has replaced stays this long after it was posted, or last turned.
TIME_TO_READ = timedelta(seconds=30)
TIME_TO_TURN = timedelta(minutes=2)
_RETRY_AFTER = timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class Passing:
    """A remark is a sentence or two. A page is a list, a menu or a longer text."""

    post: Post
    thread_id: int | None
    is_page: bool
    subject: str
    """The command that it answers, if any."""
    checksum: int


class PassingPost(Timed, table=True):
    __tablename__ = "passing_posts"
    __table_args__ = (Index("ix_passing_posts_message", "chat_id", "message_id"),)

    id: int = serial()
    chat_id: int = Field(sa_type=BigInteger)
    message_id: int = Field(sa_type=BigInteger)
    thread_id: int | None = Field(sa_type=BigInteger)
    subject: str
    """Pages with the same subject replace each other. Empty for the rest."""
    checksum: int | None = Field(sa_type=BigInteger)
    """Of what it shows. Null once somebody has turned its page."""
    stay: Countdown | None = countdown()


REMOVALS = Deadlines(col(PassingPost.wake_at), col(PassingPost.id))


def note(tx: Transaction, new: Passing) -> None:
    """An exact copy in the same topic goes at once, and an older page once it has been read."""
    subject = new.subject if new.is_page else ""
    in_topic = select(PassingPost).where(
        PassingPost.chat_id == new.post.chat_id, PassingPost.thread_id == new.thread_id
    )
    for old in tx.session.exec(in_topic).all():
        if old.checksum == new.checksum:
            old.stay = Countdown.running(timedelta(0), tx.now)
        elif subject and old.subject == subject and old.stay:
            grace = TIME_TO_TURN if old.checksum is None else TIME_TO_READ
            old.stay = Countdown.running(min(grace, old.stay.left), old.stay.since)
    tx.session.add(
        PassingPost(
            chat_id=new.post.chat_id,
            message_id=new.post.message_id,
            thread_id=new.thread_id,
            subject=subject,
            checksum=new.checksum,
            stay=Countdown.running(PAGE_STAYS if new.is_page else REMARK_STAYS, tx.now),
        )
    )


def renew(tx: Transaction, post: Post) -> None:
    """Somebody is paging through it, so its time begins again."""
    for row in _rows_of(tx, post):
        row.checksum, row.stay = None, Countdown.running(PAGE_STAYS, tx.now)


def forget(tx: Transaction, post: Post) -> None:
    """It has been removed, or has become a message that stays."""
    is_it = col(PassingPost.chat_id) == post.chat_id, col(PassingPost.message_id) == post.message_id
    tx.session.exec(delete(PassingPost).where(*is_it))


def take_due(tx: Transaction, row_id: int) -> Post | None:
    """Its row stays until the message is gone, so a crash in between leaves none behind."""
    row = tx.session.get(PassingPost, row_id)
    if row is None or (row.stay and not row.stay.has_run_out(tx.now)):
        return None
    row.subject, row.checksum, row.stay = "", None, Countdown.running(_RETRY_AFTER, tx.now)
    return Post(row.chat_id, row.message_id)


def _rows_of(tx: Transaction, post: Post) -> list[PassingPost]:
    is_it = PassingPost.chat_id == post.chat_id, PassingPost.message_id == post.message_id
    return list(tx.session.exec(select(PassingPost).where(*is_it)))
