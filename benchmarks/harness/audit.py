"""Holds what the players did and were told against what the database stored."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import inf

from sqlmodel import Session, col, select

from core import read_record, replay
from core.cards import HUNGARIAN
from core.history import NewHand
from core.moves import Draw, Pass, Play, TurnMove, parse_move
from core.record import Record, steps
from core.views import public_view
from ladder.matches import queries
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Cause, LoggedMove, Match, Status
from ladder.matches.views import MatchView
from tests.harness.stage import has_button
from tgbot.delivery.buttons import decode
from tgbot.language import speak
from tgbot.language.cards import card_label
from tgbot.sandbox import Message, Press, Telegram
from tgbot.table.buttons import actions

CONFIRMATIONS = ("You played", "You drew", "You passed", "There was nothing to draw")
LABELS = {card: card_label(card, HUNGARIAN, speak("en")) for card in HUNGARIAN.cards}
CARD = re.compile("|".join(rf"{re.escape(label)}\b" for label in LABELS.values()))


@dataclass(frozen=True)
class Sighting:
    """Cards that a whole group could see."""

    at: float
    match_id: int | None
    """Whose buttons the message has."""
    labels: frozenset[str]


@dataclass
class Findings:
    seen: Counter[str] = field(default_factory=Counter)
    faults: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


class Audit:
    """For games of the Hungarian variant, in English."""

    def __init__(self, telegram: Telegram) -> None:
        self._telegram = telegram
        self.taps: dict[int, list[Press]] = defaultdict(list)
        """By match."""
        self.sightings: list[Sighting] = []
        self.findings = Findings()
        telegram.on_message.append(self._look)

    def note_tap(self, press: Press) -> None:
        if isinstance(action := decode(press.data), actions.TurnAction | actions.HandAction):
            self.taps[action.match].append(press)

    def conclude(self, session: Session) -> Findings:
        laid: dict[int | None, dict[str, float]] = {}
        for match_id in session.exec(select(Match.id)).all():
            match = queries.view(session, match_id)
            self.findings.seen[f"{match.kind} games"] += 1
            if match.status is not Status.FINISHED:
                self._fault("games not finished", f"{match.id}: {match.status} {match.ending}")
                if not match.is_over or match.game is None:
                    continue
            log, record = moves_of(session, match.id), self._checked_record(session, match)
            self._check_moves(match, _turns(record, log))
            laid[match.id] = first_laid(record, log)
        self._check_sightings(laid)
        return self.findings

    def _look(self, message: Message) -> None:
        is_public = not (message.receiver or message.chat.user or message.deleted)
        if is_public and message.sender is self._telegram.bot:
            self.findings.seen["public messages and edits"] += 1
            if has_button(message, "Resign"):
                self._fault("hands shown in public", f"a panel in chat {message.chat.id}")
            text = " ".join([message.text, *(button.label for button in message.buttons)])
            if labels := frozenset(CARD.findall(text)):
                pressable = (decode(button.data) for button in message.buttons if button.data)
                match_id = next((a.match for a in pressable if a and hasattr(a, "match")), None)
                self.sightings.append(Sighting(self._telegram.now(), match_id, labels))

    def _checked_record(self, session: Session, match: MatchView) -> Record:
        names = [str(seat.number) for seat in match.seats]
        record = read_record(json.loads(queries.record(session, match.id, names)))
        if replay(record).game != LoadedMatch.load(session, match.id).game:
            self._fault("logs that do not replay to the stored game", f"match {match.id}")
        return record

    def _check_moves(self, match: MatchView, moves: dict[int, LoggedMove]) -> None:
        """Each stored move of a player needs a tap of its own, and each confirmed tap a move."""
        unused = self.taps[match.id].copy()
        self.findings.seen["answered moves"] += sum(map(_is_confirmed, unused))
        for turn, row in moves.items():
            self.findings.seen[f"stored moves by {row.cause}"] += 1
            if row.cause is Cause.TIMEOUT:
                self._fault("timeouts", f"match {match.id}, seat {row.seat}, at {row.at}")
            elif row.cause is Cause.PLAYER:
                taps = [
                    tap
                    for tap in unused
                    if _could_have_made(tap, turn, row) and _asks_for(tap, match, row)
                ]
                if taps:
                    unused.remove(tap := max(reversed(taps), key=_is_confirmed))
                    if _has_failed(tap):
                        self.findings.seen["moves made by a tap that had got an apology"] += 1
                else:
                    at = row.at.timestamp()
                    before = [t for t in self.taps[match.id] if t.pressed_at <= at][-3:]
                    told = [(round(t.pressed_at - at, 1), t.data, t.text) for t in before]
                    self._fault("moves applied twice", f"{match.id}, {row.move} after {told}")
        for tap in filter(_is_confirmed, unused):
            self._fault("answered moves lost", f"{tap.data}: {tap.text}")

    def _check_sightings(self, laid: dict[int | None, dict[str, float]]) -> None:
        for sighting in self.sightings:
            self.findings.seen["cards named in public"] += len(sighting.labels)
            since = laid.get(sighting.match_id, {})
            if early := [card for card in sighting.labels if since.get(card, inf) > sighting.at]:
                self._fault("hands shown in public", f"match {sighting.match_id}: {early}")

    def _fault(self, kind: str, instance: str) -> None:
        self.findings.faults[kind].append(instance)


def _is_confirmed(tap: Press) -> bool:
    return tap.text.startswith(CONFIRMATIONS)


def _has_failed(tap: Press) -> bool:
    """The database was out of reach. The next process handles that update again."""
    return tap.text.startswith("Something went wrong")


def moves_of(session: Session, match_id: int) -> list[LoggedMove]:
    rows = select(LoggedMove).where(LoggedMove.match_id == match_id, col(LoggedMove.move) != "")
    return list(session.exec(rows.order_by(col(LoggedMove.number))))


def _turns(record: Record, log: list[LoggedMove]) -> dict[int, LoggedMove]:
    """By the number on the buttons: the deal is 1, and whatever moves the game on adds one."""
    rows, game = [], record.start
    for row, step in zip(log, steps(record), strict=True):
        if isinstance(step.move, TurnMove) or step.game.turn != game.turn:
            rows.append(row)
        game = step.game
    return dict(enumerate(rows, 1))


def first_laid(record: Record, log: list[LoggedMove]) -> dict[str, float]:
    """When each card first lay on the pile."""
    history = public_view(record.start).history
    times = {LABELS[event.starter]: 0.0 for event in history if isinstance(event, NewHand)}
    for row in log:
        if isinstance(move := parse_move(row.move or ""), Play):
            for card in move.cards:
                times.setdefault(LABELS[card], row.at.timestamp())
    return times


def _could_have_made(tap: Press, turn: int, row: LoggedMove) -> bool:
    """The slack is for a move that is stored while a repeat of its tap is being refused."""
    until = inf if _has_failed(tap) else (tap.answered_at or inf) + 0.1
    is_in_time = tap.pressed_at <= row.at.timestamp() <= until
    return is_in_time and getattr(decode(tap.data), "turn", turn) == turn


def _asks_for(tap: Press, match: MatchView, row: LoggedMove) -> bool:
    person = match.seats[row.seat or 0].person
    if row.cause is not Cause.PLAYER or person is None or person.telegram_id != tap.user.id:
        return False
    move = parse_move(row.move or "")
    match decode(tap.data):
        case actions.DrawCard() | actions.HandDraw():
            return isinstance(move, Draw)
        case actions.PassTurn() | actions.HandPass():
            return isinstance(move, Pass)
    if not isinstance(move, Play):
        return False
    if tap.text.startswith("You played"):
        return CARD.findall(tap.text.partition("\n")[0]) == [LABELS[card] for card in move.cards]
    card = getattr(decode(tap.data), "card", None)
    return card is None or card in map(str, move.cards)
