from zoneinfo import ZoneInfo

from hypothesis import example, given, settings
from hypothesis import strategies as st

from core import make_rules
from ladder.players import PlayerInfo
from ladder.tournaments.models import Phase
from ladder.tournaments.plan import Plan, System
from ladder.tournaments.queries import TableView
from ladder.tournaments.views import EntrantView, TournamentView
from tests.harness.clock import START
from tests.ladder.tournaments.formats.playout import play_out, seeds
from tgbot.language import speak
from tgbot.language.text import length
from tgbot.tournaments.standings import own_standings, standings

AWKWARD_NAME = "<b>" + "🃏" * 64


def view_of(plan, progress, phase, tables_in_play=()):
    standings = plan.format.standings(progress)
    rounds = [[TableView(each.seats, each) for each in played] for played in progress.rounds]
    rounds += [[TableView(seats, None) for seats in tables_in_play]] if tables_in_play else []
    people = [PlayerInfo(seed, seed, AWKWARD_NAME, "en", False, True) for seed in progress.seeds]
    is_crowned = phase is Phase.FINISHED and not standings[0].out
    return TournamentView(
        id=1,
        group=None,
        thread_id=None,
        plan=plan,
        phase=phase,
        starts_at=START,
        zone=ZoneInfo("UTC"),
        on_show=False,
        owes_group_call=False,
        entrants=tuple(EntrantView(p, True, p.id, p.id in progress.withdrawn) for p in people),
        starters=progress.starters,
        rounds=tuple(map(tuple, rounds)),
        standings=tuple(standings),
        champion_seed=standings[0].seed if is_crowned else None,
    )


OF_ROUNDS = [system for system in System if system.has_rounds]


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.sampled_from(OF_ROUNDS), st.integers(2, 40), seeds, st.sampled_from([0, 0.3, 1]))
@example(System.KNOCKOUT_DUELS, 256, 0, 0)
@example(System.KNOCKOUT_TABLES, 64, 0, 1)
def test_the_standings_fit_their_message_at_every_stage(system, starters, seed, dropout):
    plan = Plan(make_rules("hungarian"), system)
    history = play_out(plan.format, min(starters, plan.format.most_entrants), seed, dropout)
    stages = [view_of(plan, history[-1], Phase.FINISHED)]
    for progress in history:
        stages.append(view_of(plan, progress, Phase.RUNNING))
        stages.append(view_of(plan, progress, Phase.RUNNING, plan.format.pair(progress)))

    for tournament in stages:
        screen = own_standings(tournament, history[0].starters, speak("en"))
        assert length(screen.text) <= (1024 if screen.picture else 4096)
    if system in (System.KNOCKOUT_DUELS, System.KNOCKOUT_TABLES) and not dropout:
        assert own_standings(stages[0], 1, speak("en")).picture


def test_the_champions_message_names_the_first_tie_break_once():
    plan = Plan(make_rules("hungarian"), System.SWISS)
    ends = [play_out(plan.format, 8, seed, 0)[-1] for seed in range(8)]
    views = [view_of(plan, end, Phase.FINISHED) for end in ends]

    assert any(each.above_next_by == "buchholz_cut_1" for v in views for each in v.standings[:3])
    assert {standings(view, speak("en")).text.count("Buchholz cut 1") for view in views} == {1}
