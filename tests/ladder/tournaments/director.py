"""Runs tournaments in a league's database the way the bot's timekeeper does."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from sqlmodel import select

from ladder import due, notices, players
from ladder.matches import queries
from ladder.tournaments import drafts, entries, running, steps, views
from ladder.tournaments.models import DEADLINES, Tournament
from ladder.tournaments.plan import Plan, System
from tests.ladder.ratings.league import HUNGARIAN


def send_calls_at_once(tx):
    for tournament in tx.session.exec(select(Tournament).where(Tournament.phase == "check_in")):
        tournament.time_to_tap = None


class Director:
    """The league's clock starts on Monday 1 March 2027 at 12:00, and schedules are in UTC."""

    def __init__(self, league):
        self.league = league

    def schedule(self, text="daily 20:00", system=System.KNOCKOUT_DUELS, *, public=False, **plan):
        league = self.league
        place = (None, None, league.person()) if public else (league.group, None, None)
        draft = league.write(drafts.begin, *place)
        return self._save(draft, text, Plan(**{"rules": HUNGARIAN, "system": system, **plan}))

    def edit(self, series_id, text=None, plan=None):
        return self._save(self.league.write(drafts.begin_edit, series_id, None), text, plan)

    def coming(self, series_id):
        return self.league.read(views.of_series, series_id).coming

    def view(self, tournament_id):
        return self.league.read(views.tournament, tournament_id)

    def begin(self, player_ids, system=System.KNOCKOUT_DUELS, **plan):
        """A tournament whose first round is dealt; the players are seeded in this order."""
        start = self.league.now + timedelta(minutes=5)
        tournament = self.coming(self.schedule(f"{start:%Y-%m-%d %H:%M}", system, **plan))
        for player_id in player_ids:
            self.league.write(entries.confirm, tournament.id, player_id)
        self.wait(minutes=5)
        return tournament.id

    def wait(self, **span):
        """Let time pass with the bot up. Only tournaments wake, not their matches."""
        league = self.league
        end = league.now + timedelta(**span)
        while (upcoming := self.tick()) and upcoming <= end:
            league.now = upcoming
        league.now = end

    def tick(self):
        league = self.league
        for _ in range(100):
            league.write(send_calls_at_once)
            (due_ids,), upcoming = league.read(due.survey, [DEADLINES], league.now)
            if not due_ids:
                return upcoming
            for tournament_id in due_ids:
                if to_pair := league.write(steps.wake, tournament_id, serves=lambda _: True):
                    league.write(
                        running.seat_round, tournament_id, to_pair.progress, to_pair.pair()
                    )
        raise AssertionError("a tournament stays due")

    def match_of(self, player_id):
        return next(iter(self.league.read(queries.tables_of, player_id)), None)

    def finish(self, *best_first):
        self.league.finish(self.match_of(best_first[0]), best_first)

    def news(self, player_id, kind):
        league = self.league
        chat_id = league.read(
            lambda session: session.get_one(players.Player, player_id).telegram_id
        )
        owed = league.read(notices.owed)
        return [notice.facts for notice in owed if (notice.chat_id, notice.kind) == (chat_id, kind)]

    def _save(self, draft, text, plan):
        self.league.write(drafts.update, draft.id, plan=plan, zone=ZoneInfo("UTC"), schedule=text)
        return self.league.write(drafts.save, draft.id)
