import csv
import io
from datetime import timedelta

import pytest
from sqlmodel import select, update

from ladder import groups, notices, players, privacy
from ladder.moderation import acts, barring, exports, recounts, strikes
from ladder.ratings import rebuild
from ladder.ratings.models import Rating, Result
from ladder.refusal import RefusedError
from ladder.seasons import rebuild as seasons
from ladder.seasons import table
from ladder.seasons.models import Season
from ladder.tournaments import champions
from ladder.tournaments.models import Phase, Tournament
from ladder.tournaments.plan import System
from tests.harness.stage import has_button
from tests.ladder.tournaments.director import Director
from tgbot.delivery.buttons import encode
from tgbot.moderation.result_actions import ExportGroup, ShowGames, ShowRoster, Strike
from tgbot.moderation.results import FORECASTS_PER_MINUTE


class Club:
    """Eight members, of whom Anna and Béla are admins. Games are given by initials, best first."""

    def __init__(self, stage, league):
        self.stage, self.league = stage, league
        users = stage.people(8, started=True)
        self.group = stage.group(users, admins=users[:2])
        self.users = {user.name[0]: user for user in users}
        self.anna, self.bela, self.cili = users[:3]
        league.now = stage.clock.now()
        league.group = league.write(groups.meet, self.group.id, "Card night", "en").id
        league.ladder = f"group/{league.group}"
        self.ids = {
            user.name[0]: league.write(players.meet, players.Profile(user.id, user.name)).id
            for user in users
        }

    def games(self, *tables, **setup):
        """Returns the last."""
        return [self.league.game(*map(self.ids.get, each), **setup) for each in tables][-1]

    def cup(self, best_first, system=System.KNOCKOUT_TABLES):
        """Whoever comes earlier in `best_first` always wins. Returns its last match."""
        league, order = self.league, [self.ids[each] for each in best_first]
        director = Director(league)
        tournament_id = director.begin(order, system)
        while league.read(lambda s: s.get_one(Tournament, tournament_id).phase) is Phase.RUNNING:
            for match_id in filter(None, map(director.match_of, order)):
                last = match_id
                league.finish(last, [each for each in order if director.match_of(each) == last])
            director.wait(minutes=1)
        for notice in league.read(notices.owed):
            league.write(notices.settle, notice.id)
        return last

    async def open(self, admin, member):
        hello = self.stage.telegram.say(self.users[member], self.group, "hello")
        history = await self.stage.say(admin, self.group, "/history", reply_to=hello)
        return await self.stage.follow(
            admin, (await self.stage.press(admin, history, "For admins")).url
        )

    async def forge(self, user, action):
        """Returns the press, and the message in the private chat that it claims to come from."""
        message = await self.stage.say(user, user.private, "/help")
        press = self.stage.telegram.send_data(user, message, encode(action))
        return await self.stage.answered(press), message

    async def strike(self, user, match_id, *, whole=False, group_id=None):
        """Confirmed at once, without the question. Returns the refusal, if any."""
        action = Strike(group_id or self.league.group, match_id, whole, True, 0, 0)
        press, page = await self.forge(user, action)
        return press.text or (None if page.text.startswith("Struck.") else page.text)

    @property
    def announced(self):
        seen = self.stage.seen(self.cili, self.group)
        return [each.text for each in seen if "Anna struck" in each.text]

    @property
    def void(self):
        return self.league.read(lambda s: set(s.exec(select(Result.match_id).where(Result.voided))))

    @property
    def points(self):
        page = self.league.read(table.page, self.league.group, None, 0, None, self.league.now)
        return {line.name: line.points for line in page.lines}

    @property
    def champions(self):
        hall = self.league.read(champions.hall_of_fame, self.league.group)
        return [title.champion.name for title in hall.latest]

    @property
    def is_recounted(self):
        again = rebuild.rebuild_all(self.league.database, lambda _: None)
        corrected = again.corrected_ratings, again.corrected_placings
        return corrected == (0, 0) and not seasons.rebuild(self.league.database)


@pytest.fixture
def club(stage, league):
    return Club(stage, league)


async def test_an_admin_sees_a_members_games_and_strikes_one_across_a_restart(stage, league, club):
    anna = club.anna
    farmed = club.games("CE", "CD", "DC", "CD")
    club.games("EF")
    page = await club.open(anna, "C")
    assert "Beaten most often (ahead : behind)\nDani · 2 : 1\nEmil · 1 : 0" in page.text
    before = round(league.figures()[club.ids["C"]].rating)
    await stage.press(anna, page, f"Strike #{farmed}")
    question = page.text
    assert "March 2027\nCili: 6 → 4\n\n" in question
    assert "I tell the group that Anna did it" in question
    assert club.void == set()

    await stage.restart()
    await stage.press(anna, page, "Strike it")
    assert f"Cili: {before} → {round(league.figures()[club.ids['C']].rating)}" in question
    assert (club.void, club.points["Cili"], club.is_recounted) == ({farmed}, 4, True)
    (told,) = club.announced
    assert f"Anna struck match {farmed}, which Cili won." in told
    ((_, act),) = league.read(acts.latest, league.group, 0, 9)
    assert (act.admin, act.match_id) == ("Anna", farmed)
    assert "Struck by an admin: Anna" in (await stage.say(club.cili, club.group, "/history")).text
    await stage.press(anna, page, "Back to the games")
    assert not has_button(page, f"Strike #{farmed}")
    assert "struck already" in await club.strike(anna, farmed)

    league.write(privacy.forget, club.ids["A"])
    assert "Anna" not in (await stage.say(club.cili, club.group, "/history")).text


async def test_a_strike_that_a_crash_cut_short_is_finished_and_announced(stage, league, club):
    first = club.games("CD")
    club.games("DE", "CE")
    await stage.kill()
    what = league.read(strikes.target, league.group, first, whole_tournament=False)
    league.write(strikes.strike, what, club.ids["A"])
    with pytest.raises(RefusedError) as refused:
        league.read(strikes.target, league.group, first + 1, whole_tournament=False)
    assert refused.value.reason is strikes.Refusal.RECOUNTING
    await stage.start()
    await stage.advance(20)
    assert league.figures()[club.ids["C"]].games == 1
    assert (club.is_recounted, league.read(recounts.is_owed, league.group)) == (True, False)
    assert len(club.announced) == 1


async def test_of_two_strikes_judged_together_the_second_must_be_judged_again(league, club):
    second = club.games("CD", "CD")
    judged = league.read(strikes.target, league.group, second, whole_tournament=False)
    assert await club.strike(club.bela, second - 1) is None
    assert league.refusal(strikes.strike, judged, club.ids["A"]) is strikes.Refusal.RECOUNTING


async def test_other_writes_go_between_the_steps_of_a_recount(stage, league, club, monkeypatch):
    monkeypatch.setattr(recounts, "BATCH", 2)
    club.games("CD", "DE", "EF", "FG", "GH", "HC")
    store, order = stage.app.services.store, []
    recount = stage.app.services.tasks.spawn(store.run_when_idle(recounts.carry_out(league.group)))
    while not recount.done():
        await store.write(lambda _: order.append("move"))
    assert len(order) > 4


@pytest.mark.parametrize(
    ("earlier", "struck", "reason"),
    [
        ([], "CA", "You lost that game"),
        ([], "CADE", "You lost that game"),
        ([], "CB", "cannot strike for each other"),
        (["AD", "CE"], "CF", "lift you past"),
        (["BD", "CE"], "CF", "lift an admin"),
        (["AD", "AE", "CE", "CF", "CG"], "CH", "close rival"),
        (["AD", "AE", "AF", "AG", "CE", "CF"], "CH", "close rival"),
    ],
)
async def test_a_strike_is_no_way_out_of_a_loss_or_into_a_win(club, earlier, struck, reason):
    match_id = club.games(*earlier, struck)
    refusal = await club.strike(club.anna, match_id)
    assert reason in refusal
    assert f"Send them this:\nmakao void {match_id}\n\n" in refusal
    assert club.void == set()


async def test_an_admin_may_strike_their_own_win_or_that_of_someone_far_ahead(club):
    own = club.games("AD", "AE")
    farmed = club.games("CF", "CG", "CH", "CF", "CG", "CH")
    assert await club.strike(club.anna, farmed) is None
    assert await club.strike(club.anna, own) is None
    assert club.void == {farmed, own}


async def test_an_unrated_defeat_cannot_be_struck_either(club):
    assert "You lost" in await club.strike(club.anna, club.games("CA", rated=False))


async def test_a_closed_seasons_title_passes_on_but_not_to_an_admin(stage, league, club):
    cilis = club.games("HG", "DG", "DH", "EG", "EH", "CG", "CH", "CF")

    def close(tx):
        tx.session.exec(select(Season)).one().closes_at = None

    league.write(close)
    idle = update(Rating).values(played_at=league.now - timedelta(days=400))
    league.write(lambda tx: tx.session.exec(idle))
    _, asked = await club.forge(club.anna, Strike(league.group, cilis, False, False, 0, 0))
    assert "That season’s title goes to: Cili, Dani, Emil\n" in asked.text
    club.group.statuses[club.users["D"].id] = "administrator"
    assert "lift an admin" in await club.strike(club.anna, cilis)


async def test_anonymous_admins_are_named_and_count_as_admins(stage, club):
    for admin in (club.anna, club.bela):
        stage.telegram.make_anonymous(admin, club.group)
    belas_defeat = club.games("CB")
    other = club.games("EF")
    page = await club.open(club.anna, "E")
    assert "for each other" in await club.strike(club.anna, belas_defeat)
    await stage.press(club.anna, page, f"Strike #{other}")
    assert "even if you are anonymous" in page.text
    await stage.press(club.anna, page, "Strike it")
    assert len(club.announced) == 1


async def test_stepping_down_after_a_strike_does_not_let_the_favour_be_returned(club):
    assert await club.strike(club.bela, club.games("EF")) is None
    club.group.statuses[club.bela.id] = "member"
    assert "for each other" in await club.strike(club.anna, club.games("CB"))


async def test_a_struck_tournament_takes_its_games_title_and_bonuses_along(stage, club):
    final = club.cup("CDEF", System.KNOCKOUT_DUELS)
    assert (club.champions, club.points["Cili"]) == (["Cili"], 14)
    page = await club.open(club.anna, "C")
    await stage.press(club.anna, page, "Strike the tournament")
    assert "no longer count: 3." in page.text
    assert "Cili loses the tournament’s title" in page.text
    await stage.restart()
    await stage.press(club.anna, page, "Strike it")
    assert (len(club.void), club.champions, club.points, club.is_recounted) == (3, [], {}, True)
    assert ["title is taken back" in each for each in club.announced] == [True]
    assert "struck already" in await club.strike(club.anna, final, whole=True)


async def test_a_beaten_admin_cannot_strike_a_tournament_and_keeps_the_loss_if_another_does(
    league, club
):
    club.games("GH", "GH", "HG")
    final = club.cup("CDEB", System.KNOCKOUT_DUELS)
    for whole in (True, False):
        assert "You lost a game in that" in await club.strike(club.bela, final, whole=whole)
    assert (await club.strike(club.bela, final, whole=True)).count("makao void") == 3
    belas = league.figures()[club.ids["B"]]
    assert await club.strike(club.anna, final, whole=True) is None
    assert (len(club.void), club.champions) == (2, [])
    assert league.figures()[club.ids["B"]] == belas


async def test_an_admin_cannot_pass_a_rival_by_striking_their_title(club):
    club.cup("ADEF")
    cilis = club.cup("CFGH")
    for whole in (True, False):
        assert "lift you past" in await club.strike(club.anna, cilis, whole=whole)
    assert club.champions == ["Cili", "Anna"]


async def test_an_admin_who_has_barred_the_leader_gets_no_tournament_bonus(league, club):
    club.games("CD")
    league.write(barring.impose, league.group, None, *map(club.ids.get, "AC"), barring.Term.DAY)
    club.cup("AEFG")
    assert ("Anna" in club.points, club.champions, club.is_recounted) == (False, ["Anna"], True)


async def test_a_game_of_a_tournament_under_way_waits(league, club):
    director, order = Director(league), [club.ids[each] for each in "CDEF"]
    director.begin(order)
    match_id = director.match_of(order[0])
    director.finish(*(each for each in order if director.match_of(each) == match_id))
    assert "Wait until" in await club.strike(club.anna, match_id)


async def test_no_made_up_button_reaches_beyond_the_admins_own_group(stage, league, club):
    other = league.write(groups.meet, stage.group([club.cili], "Other").id, "Other", "en").id
    stranger = league.person("Stranger")
    elsewhere = league.game(stranger, club.ids["D"], group_id=other)
    ranked = league.ranked(club.ids["C"], club.ids["D"])
    own = club.games("CD")
    for match_id in (elsewhere, ranked, own + 1, -1):
        assert "no finished game" in await club.strike(club.anna, match_id)
    assert "no finished game" in await club.strike(club.anna, own, whole=True)
    _, page = await club.forge(club.anna, ShowGames(league.group, stranger, 0))
    assert ("Choose a player" in page.text, has_button(page, "Stranger")) == (True, False)
    for user, group_id in ((club.anna, other), (club.anna, 999), (club.cili, league.group)):
        for action in (
            ShowRoster(group_id, 0),
            ShowGames(group_id, club.ids["D"], 0),
            Strike(group_id, elsewhere if group_id == other else own, False, True, 0, 0),
            ExportGroup(group_id),
        ):
            assert "for the group’s admins" in (await club.forge(user, action))[0].text
        link = f"/start results-{group_id}_{club.ids['D']}"
        assert "for the group’s admins" in (await stage.say(user, user.private, link)).text
    history = await stage.say(club.cili, club.group, "/history")
    assert (await stage.press(club.cili, history, "For admins")).url is None
    assert club.void == set()


async def test_an_admin_cannot_have_the_ladder_replayed_without_end(stage, league, club):
    asking = Strike(league.group, club.games("CD"), False, False, 0, 0)
    answers = [(await club.forge(club.anna, asking))[0] for _ in range(FORECASTS_PER_MINUTE + 1)]
    assert [bool(each.text) for each in answers] == [False] * FORECASTS_PER_MINUTE + [True]


def sheets_of(stage, user):
    files = [each.document for each in stage.seen(user, user.private) if each.document]
    return [list(csv.DictReader(io.StringIO(each.data.decode("utf-8-sig")))) for each in files]


async def test_an_admin_gets_only_that_groups_results_and_standings_as_csv(stage, league, club):
    other = league.write(groups.meet, -5, "Other", "en").id
    league.game(league.person("Stranger"), club.ids["C"], group_id=other)
    league.ranked(club.ids["C"], club.ids["D"])
    league.game(club.ids["C"], league.person("=cmd|Zsófi"))
    club.games("DE", rated=False)
    page = await club.open(club.anna, "C")
    await stage.restart()
    await stage.press(club.anna, page, "CSV")
    results, ratings, points = sheets_of(stage, club.anna)
    assert [row["name"] for row in results] == ["Cili", "'=cmd|Zsófi", "Dani", "Emil"]
    assert [(row["name"], float(row["rating"])) for row in ratings] == [
        ("Cili", 1520),
        ("'=cmd|Zsófi", 1480),
    ]
    assert (points[0]["name"], points[0]["points"], "banned" in ratings[0]) == ("Cili", "2", False)
    assert {row["group_name"] for row in (*results, *ratings, *points)} == {"Card night"}
    assert not any(each.document for each in stage.seen(club.anna, club.group))
    assert "in a minute" in (await stage.press(club.anna, page, "CSV")).text
    assert len(sheets_of(stage, club.anna)) == 3


async def test_a_long_export_keeps_the_latest_games_and_says_so(stage, league, club, monkeypatch):
    monkeypatch.setattr(exports, "MOST", 3)
    monkeypatch.setattr(exports, "_GAMES_AT_A_TIME", 2)
    last = club.games("CD", "DE", "EF", "FG")
    await club.forge(club.anna, ExportGroup(league.group))
    results, ratings, _ = sheets_of(stage, club.anna)
    assert [int(row["match"]) for row in results[::2]] == [last - 2, last - 1, last]
    assert len(ratings) == 3
    assert "It stops at 3 entries" in stage.last(club.anna, club.anna.private).text
