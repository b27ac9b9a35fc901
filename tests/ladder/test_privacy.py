from datetime import timedelta

from sqlalchemy import select

from ladder import notices, play, posts, privacy, remnants
from ladder.offers import challenges, views
from ladder.privacy import Refusal
from ladder.ranked import conduct, queue
from ladder.ratings import history, rebuild, sanctions, standings
from ladder.schema import METADATA
from ladder.tournaments.champions import titles_of
from ladder.tournaments.models import Entrant, Phase, Tournament, plan_columns
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import Plan, System
from tests.ladder.ratings.league import HUNGARIAN

TELEGRAM_ID = 7_000_000_001


def everything_stored(session):
    return repr([session.execute(select(table)).all() for table in METADATA.sorted_tables])


def test_forgetting_leaves_no_name_or_id_and_everyone_elses_history_whole(league):
    leaver, other = league.person("Zsófia"), league.person()
    league.game(leaver, other)
    league.write(posts.keep, "private", posts.Post(TELEGRAM_ID, 5))
    league.write(posts.keep, "ephemeral", posts.Post(-100, 6, viewer_id=TELEGRAM_ID))
    league.write(notices.tell_player, leaver, "greeting")
    league.write(queue.choose_alerts, leaver, wanted=True)
    terms = challenges.Terms(group_id=league.group, thread_id=None, rules=HUNGARIAN, best_of=1)
    league.write(challenges.issue, other, leaver, terms)
    traces, figures = ("Zsófia", "user1", str(TELEGRAM_ID)), league.figures()
    assert all(trace in league.read(everything_stored) for trace in traces)

    league.write(privacy.forget, leaver)

    assert not any(trace in league.read(everything_stored) for trace in traces)
    assert (league.changes[-1].id, league.changes[-1].telegram_id) == (leaver, None)
    assert (league.read(notices.owed), league.read(views.to_redraw, [])) == ([], [])
    (game,) = league.read(history.history, other, 0, group_id=None, rival_id=None).games
    assert (game.opponents, game.change.shown) == ((None,), -20)
    assert rebuild.rebuild_all(league.database, lambda _: None).corrected_ratings == 0
    assert league.figures() == figures
    listed = league.read(standings.page, league.ladder, 0, None, league.now).rows
    assert [row.player_id for row in listed] == [other]


def test_forgetting_is_no_way_out_of_a_game_a_cooldown_or_a_ban(league):
    seated, cooling, queued, banned, *others = league.people(6)
    league.write(play.leave, league.deal([seated, *others]), seated)
    league.ranked(others[0], cooling)
    league.write(queue.join, queued)
    league.write(sanctions.set_ban, str(banned), banned=True)
    reasons = [league.refusal(privacy.forget, p) for p in (seated, cooling, queued, banned)]
    assert reasons == [Refusal.SEATED, Refusal.COOLING_DOWN, Refusal.QUEUED, Refusal.BANNED]
    league.wait(minutes=10)
    league.write(privacy.forget, cooling)
    assert league.changes[-1].name is None


def tournament(league, phase, player_id):
    def insert(tx):
        place = {"group_id": None, "thread_id": None, "series_id": None, "time_zone": "UTC"}
        plan = plan_columns(Plan(HUNGARIAN, next(iter(System)), 1, 30, 10))
        row = tx.insert(Tournament(starts_at=tx.now, phase=phase, **place, **plan))
        tx.insert(Entrant(tournament_id=row.id, player_id=player_id))
        return row.id

    return league.write(insert)


def test_forgetting_waits_for_a_tournament_and_then_keeps_its_title_without_a_name(league):
    champion, runner_up = league.person("Zsófia"), league.person()
    running = tournament(league, Phase.RUNNING, champion)
    tournament(league, Phase.ANNOUNCED, champion)
    assert league.refusal(privacy.forget, champion) is Refusal.IN_TOURNAMENT

    def crown(tx):
        won = tx.session.get_one(Tournament, running)
        won.phase, won.champion_id = Phase.FINISHED, champion
        notices.tell_player(tx, runner_up, NoticeKind.OVER, tournament=running, champion="Zsófia")

    league.write(crown)
    league.write(privacy.forget, champion)
    assert [notice.facts["champion"] for notice in league.read(notices.owed)] == [None]
    assert league.read(titles_of, champion) == 1
    assert league.read(lambda s: s.scalars(select(Entrant.tournament_id)).all()) == [running]


def test_whoever_returns_is_known_to_the_limits_until_30_days_after_their_last_forgetting(league):
    first, other = league.people(2)
    league.game(first, other)
    second = league.forget_and_return(first)
    league.game(second, other)
    league.wait(days=20)
    third = league.forget_and_return(second)
    for days, selves in ((29, [third, second, first]), (1, [third])):
        league.wait(days=days)
        for former in (first, second):
            league.write(privacy.erase_remnant, former)
        assert league.read(remnants.selves, third) == selves
    assert league.read(remnants.selves, other) == [other]


def test_someone_who_never_played_leaves_no_remnant(league):
    returned = league.forget_and_return(league.person())
    assert league.read(remnants.selves, returned) == [returned]


def test_cooldowns_go_on_doubling_for_someone_who_was_forgotten(league):
    winner, leaver = league.people(2)
    league.ranked(winner, leaver)
    league.wait(minutes=10)
    returned = league.forget_and_return(leaver)
    league.ranked(winner, returned)
    until = league.read(conduct.cooldown_until, returned, league.now)
    assert until == league.now + timedelta(minutes=20)
