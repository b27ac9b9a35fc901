"""What the test in which people press anything holds about where they are."""

from collections import Counter

from sqlmodel import col, select

from ladder import players, whereabouts
from ladder.matches.models import Match, Seat
from ladder.movements import WhereaboutsChanged
from ladder.offers.models import IS_OPEN, Offer, Party, Purpose
from ladder.ranked.models import QueueEntry
from ladder.tournaments.models import COMING, Entrant, Phase, Tournament
from tgbot.language import speak
from tgbot.language.variants import variant_name


def rows_of(session, user):
    """All that the user is in, each with the word that names it. It does not ask `whereabouts`."""
    if (player := players.find(session, user.id)) is None:
        return set()
    language, own = speak(player.info().language), player.id
    tables = select(Match).join(Seat).where(Seat.player_id == own, col(Seat.live))
    offers = select(Offer).join(Party).where(Party.player_id == own, IS_OPEN)
    entered = select(Tournament).join(Entrant).where(Entrant.player_id == own)
    is_on = col(Tournament.phase).in_([*COMING, Phase.RUNNING])
    rows = [
        *session.exec(tables.where(col(Seat.departure).is_(None))),
        *session.exec(offers.where(Offer.purpose != Purpose.OTHER_TABLE)),
        *session.exec(entered.where(is_on, ~col(Entrant.withdrawn))),
    ]
    found = {(type(row), row.id, variant_name(row.variant, language)) for row in rows}
    if (entry := session.get(QueueEntry, own)) and not entry.offer:
        found.add((QueueEntry, 0, language.say("Ranked queue")))
    return found


async def left_unnamed(stage, user, command):
    """What the user is in before and after the command, and its answers do not name."""
    before, old = stage.read(rows_of, user), stage.seen(user, user.private)
    await stage.say(user, user.private, command)
    answers = {}
    for _ in range(20):  # under Telegram's allowances they come one by one
        answers |= {each: each.text for each in stage.seen(user, user.private) if each not in old}
        text = "\n".join(answers.values())
        names = Counter(name for *_, name in before & stage.read(rows_of, user))
        if not (missing := [(name, text) for name, n in names.items() if text.count(name) < n]):
            break
        await stage.advance(1)
    return missing


class Listener:
    """Reads a player's whereabouts again only when an event tells it to, as a front end would."""

    def __init__(self, stage, users):
        self._stage, self._users, self._app = stage, users, None
        self._known, self._heard, self._clock_offset = {}, [], self._read_clock_offset()

    def missed(self):
        """The changes since the last call that no event has told of."""
        if self._app is not self._stage.app:
            self._app, self._known = self._stage.app, {}
            self._app.services.events.on(WhereaboutsChanged, self._heard.append)
        offset, self._clock_offset = self._clock_offset, self._read_clock_offset()
        if abs(offset - self._clock_offset) > 1:
            return []  # the bot has yet to notice the clock's step, so the next call compares
        if self._stage.read(self._steps_due):
            return []  # a rest may end at this very instant, and its step follows
        known, self._known = self._known, self._stage.read(self._everyone)
        heard, self._heard[:] = list(self._heard), []
        return [
            (old, new)
            for player_id, new in self._known.items()
            if _states(old := known.get(player_id, new)) != _states(new)
            and not any(map(old.is_outdated_by, heard))
        ]

    def _read_clock_offset(self):
        return self._stage.clock.now().timestamp() - self._stage.clock.seconds()

    def _steps_due(self, session):
        due = select(Tournament.id).where(Tournament.wake_at <= self._stage.clock.now())
        return session.exec(due).all()

    def _everyone(self, session):
        found = filter(None, (players.find(session, user.id) for user in self._users))
        return {
            each.id: whereabouts.of(session, each.id, self._stage.clock.now()) for each in found
        }


def _states(where):
    return [(type(p), p.id, getattr(p, "state", None)) for p in (*where.tables, *where.waits)]
