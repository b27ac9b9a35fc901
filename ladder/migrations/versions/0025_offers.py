"""Offers

Challenges keep their ids. Proposal `n` becomes the offer `-2n`, and the queue's table `n` the offer
`-2n - 1`, so that the buttons in people's chats still find them.
"""

from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"

_TIME = sa.DateTime(timezone=True)
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_REPLY_OF_THE_ASKED = {"accepted": "accepted", "declined": "declined", "expired": "missed"}


def upgrade() -> None:
    _create_tables()
    for table, column in (("tickets", "wait"), ("wave", "pause")):
        op.add_column(table, sa.Column(column, sa.String()))
        op.add_column(table, sa.Column("wake_at", _TIME))
        op.create_index(f"ix_{table}_wake_at", table, ["wake_at"])
    stored = sa.MetaData()
    stored.reflect(op.get_bind())
    move = _Move(stored)
    move.challenges()
    move.proposals()
    move.queue()
    move.next_seats()
    move.store()
    for table in ("challenges", "proposal_parties", "proposals", "next_seats"):
        op.drop_table(table)
    op.drop_index("ix_tickets_ready_by", "tickets")
    with op.batch_alter_table("tickets") as tickets:
        tickets.alter_column("wait", nullable=False)
        for column in ("expires_at", "variant", "ready_by", "is_ready", "unrated_against"):
            tickets.drop_column(column)
    with op.batch_alter_table("wave") as wave:
        for column in ("due_at", "last_offer"):
            wave.drop_column(column)


def _create_tables() -> None:
    op.create_table(
        "offers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("purpose", sa.String(32), nullable=False),
        _reference("offers", "proposer_id", "players"),
        sa.Column("kind", sa.String(32), nullable=False),
        _reference("offers", "group_id", "groups"),
        sa.Column("thread_id", sa.Integer()),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("options", sa.String(), nullable=False),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("turn_seconds", sa.Float()),
        _reference("offers", "link_id", "challenge_links"),
        _reference("offers", "rematch_of", "matches"),
        _reference("offers", "waits_for", "matches"),
        sa.Column("met_after", sa.Integer()),
        sa.Column("created_at", _TIME, nullable=False),
        sa.Column("closed_at", _TIME),
        sa.Column("outcome", sa.String(32)),
        _reference("offers", "match_id", "matches"),
        sa.PrimaryKeyConstraint("id", name="pk_offers"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "offer_parties",
        _reference("offer_parties", "offer_id", "offers"),
        _reference("offer_parties", "player_id", "players"),
        sa.Column("reply", sa.String(32)),
        sa.Column("time_to_answer", sa.String()),
        sa.Column("wake_at", _TIME),
        sa.PrimaryKeyConstraint("offer_id", "player_id", name="pk_offer_parties"),
    )
    for column in ("link_id", "rematch_of", "waits_for", "closed_at"):
        op.create_index(f"ix_offers_{column}", "offers", [column])
    for column in ("player_id", "wake_at"):
        op.create_index(f"ix_offer_parties_{column}", "offer_parties", [column])


def _reference(table: str, column: str, target: str) -> sa.Column[int]:
    return sa.Column(column, sa.Integer, sa.ForeignKey(f"{target}.id", name=f"fk_{table}_{column}"))


def _in_utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _countdown(ends_at: datetime, seconds: int) -> str:
    since = _in_utc(ends_at) - timedelta(seconds=seconds)
    return f"{seconds} of {seconds} running since {since.isoformat()}"


class _Move:
    """Collects the rows of the new tables from the old ones."""

    def __init__(self, stored: sa.MetaData) -> None:
        self._tables, self._execute = stored.tables, op.get_bind().execute
        self._offers: list[dict[str, Any]] = []
        self._parties: list[dict[str, Any]] = []

    def challenges(self) -> None:
        for row in self._rows("challenges"):
            awaits = row.awaits_challenger and not row.answer
            accepted = {row.challenger_id: not awaits, row.opponent_id: awaits}
            terms = _of(row, "id", "group_id", "thread_id", "variant", "options", "best_of")
            terms |= {"purpose": "challenge", "kind": "challenge", "proposer_id": row.challenger_id}
            self._add(terms, accepted, row.answer, row.expires_at, 300)

    def proposals(self) -> None:
        parties: dict[int, dict[int, bool]] = {}
        for party in self._rows("proposal_parties"):
            parties.setdefault(party.proposal_id, {})[party.player_id] = party.has_accepted
        for row in self._rows("proposals"):
            accepted = parties[row.id]
            terms = _of(row, "kind", "variant", "best_of", "turn_seconds", "rematch_of", "link_id")
            terms |= {"id": -2 * row.id, "purpose": "rematch" if row.rematch_of else "link"}
            terms["proposer_id"] = next((each for each in accepted if accepted[each]), None)
            self._add(terms, accepted, row.answer, row.expires_at, 180)

    def queue(self) -> None:
        tickets, wave, entries = (
            self._tables["tickets"],
            self._tables["wave"],
            self._rows("tickets"),
        )
        for number, row in {each.offer: each for each in entries if each.offer}.items():
            accepted = {each.player_id: each.is_ready for each in entries if each.offer == number}
            terms = {"id": -2 * number - 1, "purpose": "queue", "kind": "ranked"}
            self._add(terms | {"variant": row.variant}, accepted, None, row.ready_by, 60)
        for row in entries:
            wait = {"wait": _countdown(row.expires_at, 900), "wake_at": row.expires_at}
            offer = row.offer and -2 * row.offer - 1
            theirs = tickets.update().where(tickets.c.player_id == row.player_id)
            self._execute(theirs.values(offer=offer, **wait))
        for row in self._rows("wave"):
            if row.due_at:
                pause = {"pause": _countdown(row.due_at, 5), "wake_at": row.due_at}
                self._execute(wave.update().values(**pause))

    def next_seats(self) -> None:
        matches, last = self._tables["matches"], self._last_id()
        for offer_id, row in enumerate(self._rows("next_seats"), last + 1):
            match = self._execute(matches.select().where(matches.c.id == row.match_id)).one()
            terms = _of(match, "group_id", "thread_id", "variant", "options", "created_at")
            terms |= {"id": offer_id, "purpose": "next_seat", "kind": "group"}
            terms |= {"proposer_id": row.player_id, "waits_for": match.id}
            self._add(terms, {row.player_id: True}, None, None, 0)

    def store(self) -> None:
        for name, rows in (("offers", self._offers), ("offer_parties", self._parties)):
            blank = dict.fromkeys(self._tables[name].columns.keys())
            if rows:
                self._execute(self._tables[name].insert(), [blank | row for row in rows])
        if op.get_bind().dialect.name == "postgresql":
            op.execute(f"ALTER SEQUENCE offers_id_seq RESTART WITH {self._last_id() + 1}")
        posts = self._tables["posts"]
        for post in self._rows("posts"):
            kind, _, rest = post.key.partition("/")
            if kind == "proposal":
                number, player_id = rest.split("/")
                rest = f"{-2 * int(number)}/{player_id}"
            if kind in ("challenge", "proposal"):
                renamed = posts.update().where(posts.c.key == post.key)
                self._execute(renamed.values(key=f"offered/{rest}"))

    def _add(
        self,
        terms: dict[str, Any],
        accepted: dict[int, bool],
        outcome: str | None,
        ends_at: datetime | None,
        seconds: int,
    ) -> None:
        made_at = ends_at - timedelta(seconds=seconds) if ends_at else _LONG_AGO
        usual = {"options": "{}", "best_of": 1, "created_at": made_at, "outcome": outcome}
        self._offers.append(usual | {"closed_at": _LONG_AGO if outcome else None} | terms)
        for player_id, has_accepted in accepted.items():
            reply = "accepted" if has_accepted else _REPLY_OF_THE_ASKED.get(outcome or "")
            party = {"offer_id": terms["id"], "player_id": player_id, "reply": reply}
            if ends_at and not has_accepted:
                party |= {"time_to_answer": _countdown(ends_at, seconds), "wake_at": ends_at}
            self._parties.append(party)

    def _last_id(self) -> int:
        return max([0, *(offer["id"] for offer in self._offers)])

    def _rows(self, name: str) -> list[sa.Row[Any]]:
        table = self._tables[name]
        return list(self._execute(table.select().order_by(*table.primary_key)))


def _of(row: sa.Row[Any], *columns: str) -> dict[str, Any]:
    return {column: getattr(row, column) for column in columns}
