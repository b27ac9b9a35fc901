"""The key that signs links to tables. It is stored, so that links outlive a change of token."""

import secrets

from sqlmodel import Field, Session, select

from ladder.storage.database import Transaction
from ladder.storage.rows import Row


class LinkKey(Row, table=True):
    __tablename__ = "link_key"

    key: str = Field(primary_key=True)


def exists(session: Session) -> bool:
    return session.exec(select(LinkKey)).first() is not None


def obtain(tx: Transaction) -> bytes:
    row = tx.session.exec(select(LinkKey)).first()
    return (row or tx.insert(LinkKey(key=secrets.token_urlsafe(32)))).key.encode()
