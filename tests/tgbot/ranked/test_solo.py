import pytest

from core.computer import Level
from core.variants import VARIANTS
from ladder.matches.models import Kind
from ladder.ratings import computers, ladders, rebuild, sanctions, stored
from ladder.ratings.elo import ELO
from tests.harness.play import arrange, match_of, panel_of, play_out
from tests.harness.stage import has_button
from tests.tgbot.ranked.test_queueing import enqueue, finish, newest, ready, resign, start_duel

SOLO = ladders.solo("hungarian")
DAY = 24 * 3600


async def open_solo(stage, user):
    await stage.press(user, await stage.say(user, user.private, "/ranked"), "solo ladder")
    return stage.last(user, user.private)


async def start_solo(stage, user, level):
    await stage.press(user, await open_solo(stage, user), level)
    return match_of(stage, user)


def ratings(stage, ladder=SOLO):
    return [round(each.rating) for each in stage.read(stored.load, ladder).values()]


def test_the_computers_ratings_predict_their_measured_results():
    easy, medium, hard = (computers.rating("hungarian", level) for level in Level)
    assert medium == 1500
    assert ELO.expected(medium, easy) == pytest.approx(0.729, abs=0.002)
    assert ELO.expected(hard, medium) == pytest.approx(0.677, abs=0.002)
    for variant in VARIANTS:
        assert computers.rating(variant, Level.EASY) < 1500 < computers.rating(variant, Level.HARD)
        assert not computers.rules_measured(variant).series_to


async def test_a_solo_game_is_rated_on_its_own_ladder_across_a_restart(stage, monkeypatch):
    (anna,) = stage.people(1)
    terms = await open_solo(stage, anna)
    assert "There are no hints. Leaving is a loss" in terms.text
    hard = terms.button("hard · 2010")
    await stage.press(anna, terms, hard)
    assert (await stage.press(anna, terms, hard)).text == "Your match has begun."
    await stage.advance(5)
    assert "not over yet" in (await stage.press(anna, terms, hard)).text
    match = match_of(stage, anna)
    await arrange(stage, anna, ["9H", "10L KL"], "8H")
    await stage.restart()
    panel = panel_of(stage, anna)
    assert ("Anna (1500)" in panel.text, "Computer (2010)" in panel.text) == (True, True)
    assert not has_button(panel, "Hint")

    await play_out(stage, [anna])

    assert "Anna · 1527 (+27)" in newest(stage, anna)
    await stage.press(anna, stage.last(anna, anna.private), "Next solo game")
    assert "Your solo rating: 1527 · Rank 1 of 1" in newest(stage, anna)
    top = await stage.say(anna, anna.private, "/top solo")
    assert "Solo ladder · Hungarian\n\n🥇 Anna · 1527?" in top.text
    assert not top.buttons
    assert "Nobody is listed yet" in (await stage.say(anna, anna.private, "/top global")).text
    assert "Places against the computers" in (await stage.say(anna, anna.private, "/me")).text
    assert "🤖 1527 (+27)" in (await stage.say(anna, anna.private, "/history")).text

    monkeypatch.setattr(computers, "rating", lambda *_: 9999)
    rebuilt = rebuild.rebuild_all(stage.database, lambda _: None)
    assert (rebuilt.ratings, rebuilt.corrected_ratings, rebuilt.corrected_placings) == (1, 0, 0)
    await stage.write(sanctions.void, match.id)
    rebuild.rebuild_all(stage.database, lambda _: None)
    assert ratings(stage) == []


async def test_every_way_out_of_a_solo_game_is_a_loss(stage):
    (anna,) = stage.people(1)
    await start_solo(stage, anna, "medium")
    await stage.say(anna, anna.private, "/stop")
    question = await stage.say(anna, anna.private, "/leave")
    assert "your rating can fall" in question.text
    await stage.press(anna, question, "Resign")
    assert ratings(stage) == [1480]

    await start_solo(stage, anna, "medium")
    await arrange(stage, anna, ["9L 10L KL", "9B 10B KB OB UB 9A 10A"], "8H", "8L 8A 8B 9H 10H KH")
    await stage.advance(2 * DAY)
    assert (match_of(stage, anna), ratings(stage)) == (None, [1460])


async def test_solo_is_offered_while_nobody_else_waits_and_waits_for_a_ranked_match(stage):
    anna, bela = users = stage.people(2)
    await enqueue(stage, anna)
    await stage.press(anna, stage.last(anna, anna.private), "solo ladder")
    await stage.press(anna, stage.last(anna, anna.private), "easy")
    solo = match_of(stage, anna)
    assert not has_button(await stage.say(bela, bela.private, "/ranked"), "solo ladder")

    await enqueue(stage, bela)
    await ready(stage, *users)
    assert match_of(stage, anna).kind is Kind.RANKED
    await resign(stage, bela)
    assert (match_of(stage, anna).id, ratings(stage)) == (solo.id, [])


async def test_a_banned_player_and_a_forged_button_deal_no_solo_game(stage):
    (anna,) = stage.people(1)
    terms = await open_solo(stage, anna)
    for data in ("rsp|chess|easy", "rsp|hungarian|god", "rso|chess|1"):
        await stage.answered(stage.telegram.send_data(anna, terms, f"1|{data}"))
    await stage.write(sanctions.set_ban, f"tg:{anna.id}", banned=True)
    assert "banned" in (await stage.press(anna, terms, "easy")).text
    assert match_of(stage, anna) is None


async def test_a_ranked_panel_shows_the_ratings_and_top_shows_newcomers(stage):
    *users, stranger = stage.people(3)
    await start_duel(stage, *users)
    winner = await finish(stage, users)
    await start_duel(stage, *users)
    await stage.restart()
    (loser,) = set(users) - {winner}
    assert f"{winner.name} (1520)" in panel_of(stage, loser).text
    top = await stage.say(stranger, stranger.private, "/top")
    assert f"\n{winner.name} · 1520? · 1 game\n{loser.name} · 1480?" in top.text
