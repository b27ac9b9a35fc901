"""Holds what the live players sent and received against what the database stored."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from math import inf

from sqlmodel import Session

from benchmarks.harness.audit import CARD, LABELS, Audit, first_laid, moves_of
from benchmarks.harness.live_crowd import LiveCrowd, LivePlayer
from benchmarks.harness.live_socket import Json
from core.moves import Play, parse_move
from core.record import Record, steps
from ladder.matches.models import Cause, LoggedMove
from ladder.matches.views import MatchView

_BY_CODE = {card.code: label for card, label in LABELS.items()}
_CODE = re.compile(rf"\b({'|'.join(_BY_CODE)})\b")


@dataclass
class Tap:
    user_id: int
    request: Json
    is_confirmed: bool = False
    """The page was told that it made a move."""

    def asks_for(self, row: LoggedMove) -> bool:
        move = parse_move(row.move or "")
        if self.request["type"] == "pick":
            return isinstance(move, Play) and move.cards[-1].code == self.request["card"]
        uncalled = move._replace(call=False) if isinstance(move, Play) else move
        return self.request.get("move") == str(uncalled)


class LiveAudit(Audit):
    def watch(self, live: LiveCrowd) -> None:
        self._live_taps: dict[tuple[int, int], list[Tap]] = defaultdict(list)
        """By match and turn."""
        self._live_users: set[int] = set()
        self._received: dict[int, list[tuple[int, float, set[str]]]] = defaultdict(list)
        """By match: to whom, when, and which cards."""
        live.on_tap.append(self._note_live_tap)
        live.on_message.append(self._note_message)

    def _note_live_tap(self, player: LivePlayer, request: Json) -> None:
        self._live_taps[request["match"], request["turn"]].append(Tap(player.user.id, request))

    def _note_message(self, player: LivePlayer, message: Json) -> None:
        self._live_users.add(player.user.id)
        request = message.get("request", {})
        if request.get("type") in ("pick", "move") and not message.get("text"):
            is_move = player.view.get("own", {}).get("turn") != request["turn"]
            for tap in self._live_taps[request["match"], request["turn"]]:
                tap.is_confirmed |= tap.request is request and (is_move or "move" in request)
        if message["type"] != "words" and (table := player.view.get("table")):
            text = json.dumps(message | {"request": None}, ensure_ascii=False)
            cards = {*CARD.findall(text), *map(_BY_CODE.get, _CODE.findall(text))}
            self._received[table["id"]].append((player.user.id, self._telegram.now(), cards))

    def _check_moves(self, match: MatchView, moves: dict[int, LoggedMove]) -> None:
        """A page's tap names its turn, so it can account for one stored move only."""
        user_ids = [seat.person and seat.person.telegram_id for seat in match.seats]
        live = {
            turn: row
            for turn, row in moves.items()
            if row.cause is Cause.PLAYER and user_ids[row.seat or 0] in self._live_users
        }
        super()._check_moves(match, {turn: moves[turn] for turn in moves if turn not in live})
        for turn in {*live, *(turn for id_, turn in self._live_taps if id_ == match.id)}:
            taps, row = self._live_taps[match.id, turn], live.get(turn)
            fits = [t for t in taps if row and t.user_id == user_ids[row.seat] and t.asks_for(row)]
            confirmed = [tap for tap in taps if tap.is_confirmed]
            self.findings.seen["answered moves at the live table"] += len(confirmed)
            if row and not fits:
                self._fault("moves applied twice", f"{match.id}, {row.move} after {taps}")
            if len(confirmed) > 1 or any(tap not in fits for tap in confirmed):
                self._fault("answered moves lost", f"{match.id}, turn {turn}: {confirmed}")

    def _checked_record(self, session: Session, match: MatchView) -> Record:
        """A socket may name a card only once it has been on the pile, or in that player's hand."""
        record, log = super()._checked_record(session, match), moves_of(session, match.id)
        times = [0.0, *(row.at.timestamp() for row in log)]
        games = [record.start, *(step.game for step in steps(record))]
        known = defaultdict(lambda: first_laid(record, log))
        for seat in (seat for seat in match.seats if seat.person):
            since = known[seat.person.telegram_id]
            for at, game in zip(times, games, strict=True):
                for label in map(LABELS.get, game.state.hands[seat.number]):
                    since[label] = min(since.get(label, inf), at)
        for user_id, at, cards in self._received[match.id]:
            self.findings.seen["cards named on sockets"] += len(cards)
            if hidden := [card for card in cards if known[user_id].get(card, inf) > at]:
                self._fault("hidden cards on a socket", f"match {match.id}: {hidden}")
        return record
