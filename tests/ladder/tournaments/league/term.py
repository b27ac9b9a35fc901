"""A league in Budapest's time, run the way the bot's timekeeper does."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from ladder.offers import fixtures, lifecycle, views
from ladder.tournaments import drafts, entries
from ladder.tournaments.plan import League, Plan, System
from tests.ladder.ratings.league import HUNGARIAN

BUDAPEST = ZoneInfo("Europe/Budapest")
FIRST_DAY = date(2027, 3, 8)


class Term:
    """It starts on Monday 8 March at 18:00, three weeks before summer time."""

    def __init__(self, director, count, weeks=3, system=System.ROUND_ROBIN, **league):
        self.director, self.club = director, director.league
        dates = League(last_day=FIRST_DAY + timedelta(weeks=weeks, days=-1), **league)
        plan, write = Plan(HUNGARIAN, system, league=dates), self.club.write
        draft = write(drafts.begin, self.club.group, None, None)
        write(drafts.update, draft.id, plan=plan, zone=BUDAPEST, schedule=f"{FIRST_DAY} 18:00")
        self.series = write(drafts.save, draft.id)
        self.players = self.club.people(count)
        self.begin_next(self.players)

    def begin_next(self, player_ids):
        coming = self.director.coming(self.series)
        self.id, self.first_day = coming.id, coming.starts_at.astimezone(BUDAPEST).date()
        for player_id in player_ids:
            self.club.write(entries.sign_up, self.id, player_id)
        self.go_to(0, 18)

    @property
    def view(self):
        return self.director.view(self.id)

    def at(self, day, hour, minute=0):
        """Days are counted from the first, which is 0."""
        midnight = datetime.combine(self.first_day, datetime.min.time(), BUDAPEST)
        return (midnight + timedelta(days=day, hours=hour, minutes=minute)).astimezone(UTC)

    def go_to(self, *when):
        self.director.wait(seconds=(self.at(*when) - self.club.now).total_seconds())

    def pairs(self):
        """The players of this round's fixtures that are not decided."""
        view = self.view
        tables = (table for table in view.rounds[-1] if table.outcome is None)
        return [[view.entrants[seed - 1].person.id for seed in table.seats] for table in tables]

    def points(self):
        view = self.view
        return {view.entrants[row.seed - 1].person.id: row.points for row in view.standings}

    def ready(self, player_id, round_number=None):
        number = round_number or len(self.view.rounds)
        offer = self.club.write(fixtures.offer, self.id, number, player_id)
        self.club.write(lifecycle.was_shown, offer.id, offer.player_ids)
        return offer.id

    def let_run_out(self, *offer_ids):
        self.director.wait(minutes=15)
        for offer_id in offer_ids:
            self.club.write(lifecycle.wake, offer_id)

    def has_counted(self, offer_id):
        return self.club.read(views.one, offer_id).fixture.has_counted

    def deal(self, *pair, round_number=None):
        for player_id in pair:
            self.ready(player_id, round_number)
        return self.director.match_of(pair[0])

    def play(self, *best_first, moves=5, round_number=None):
        match_id = self.deal(*best_first, round_number=round_number)
        self.club.finish(match_id, best_first, moves)
        return match_id
