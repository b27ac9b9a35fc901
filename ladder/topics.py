"""The topics of a forum to which its admins keep the bot. With none chosen, it answers in all."""

import json
from collections.abc import Iterable
from enum import Enum, auto

from ladder import groups
from ladder.groups import Group, GroupInfo, Topic
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

MOST_CHOSEN = 10


class Refusal(Enum):
    TOO_MANY = auto()


def add(tx: Transaction, group_id: int, topic: Topic) -> GroupInfo:
    group = groups.info(tx.session, group_id)
    if any(each.thread_id == topic.thread_id for each in group.topics):
        return group
    if len(group.topics) >= MOST_CHOSEN:
        raise RefusedError(Refusal.TOO_MANY, n=MOST_CHOSEN)
    return _keep(tx, group, [*group.topics, topic])


def drop(tx: Transaction, group_id: int, thread_id: int | None) -> GroupInfo:
    group = groups.info(tx.session, group_id)
    return _keep(tx, group, (each for each in group.topics if each.thread_id != thread_id))


def drop_all(tx: Transaction, group_id: int) -> GroupInfo:
    return _keep(tx, groups.info(tx.session, group_id), ())


def rename(tx: Transaction, chat_id: int, new: Topic) -> None:
    if group := groups.info_at(tx.session, chat_id):
        _keep(tx, group, (new if old.thread_id == new.thread_id else old for old in group.topics))


def _keep(tx: Transaction, group: GroupInfo, topics: Iterable[Topic]) -> GroupInfo:
    row = tx.session.get_one(Group, group.id)
    if (chosen := tuple(topics)) != group.topics:
        row.topics = json.dumps([(each.thread_id, each.name) for each in chosen])
        tx.changed(row.info())
    return row.info()
