from datetime import UTC, datetime

import pytest

from core import make_rules
from core.moves import RESIGN
from ladder import groups
from ladder.matches import outcome
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Cause
from ladder.ratings import career, results, sanctions
from tests.harness.stage import NAMES, has_button


async def test_top_has_pages_and_always_the_readers_own_row(stage, league, store):
    users = [stage.telegram.add_user(name) for name in NAMES]
    group, ids = store(users)
    league.game(*ids)
    top = await stage.say(users[11], group, "/top")
    assert "🥇 Anna · 1537? · 1 game" in top.text
    assert "<b>12. Laci · 1463? · 1 game</b>" in top.html
    assert "Kata" not in top.text
    await stage.press(users[10], top, "My place")
    assert "<b>11. Kata" in top.html
    assert "Page 2 of 2" in top.text
    await stage.answered(stage.telegram.send_data(users[0], top, "1|st|global/hungarian|0"))
    assert "Global ladder · Hungarian\n\nNobody is listed yet." in top.text
    await stage.press(users[0], top, "Card night")
    assert "<b>🥇 Anna" in top.html


async def test_top_takes_a_variant_or_global_and_names_stay_text(stage, league, store):
    users = [stage.telegram.add_user("<b>Eve</b> & co"), *stage.people(5)]
    group, ids = store(users)
    league.ranked(*ids, rules=make_rules("polish"))
    for words in ("lengyel", "global"):
        top = await stage.say(users[1], group, f"/top {words}")
        assert "Global ladder · Polish\n\n🥇 <b>Eve</b> & co · 1533?" in top.text


async def test_no_forged_button_shows_a_strangers_group_or_games(stage, league, store):
    anna, bela, stranger = map(stage.telegram.add_user, NAMES[:3])
    _, ids = store([anna, bela])
    league.game(*ids)
    own = await stage.say(stranger, stranger.private, "/top")
    for data in (
        f"st|group/{league.group}|0",
        "st|group/x|-9",
        f"sm|{ids[0]}|group/{league.group}",
        f"sh|{ids[0]}|0|0",
        f"sh|{ids[0]}|{ids[1] + 1}|0",
        f"sh|{ids[1] + 1}|{ids[0]}|999999999",
    ):
        await stage.answered(stage.telegram.send_data(stranger, own, f"1|{data}"))
        assert "Anna" not in own.text


async def test_me_shows_rating_rank_peak_form_and_places_under_a_chart(stage, league, store):
    anna, *_ = users = stage.people(2)
    group, (a, b) = store(users)
    assert "No rated games yet" in (await stage.say(anna, group, "/me")).text
    league.game(a, b)
    league.game(b, a, rules=make_rules("polish"))
    league.ranked(a, b)
    me = await stage.say(anna, group, "/me")
    for shown in ("Rating 1500? · peak 1520 · 2 games", "Rank 2 of 2", "▲▽", "Hungarian · 🥇 2"):
        assert shown in me.text
    chart = me.photo
    assert "someone else’s" in (await stage.press(users[1], me, "🌍 Hungarian")).text
    await stage.press(anna, me, "🌍 Hungarian")
    assert "Rating 1520?" in me.text
    assert None is not chart != me.photo


async def test_history_turns_pages_and_as_a_reply_is_head_to_head(stage, league, store):
    anna, bela, _ = users = [stage.telegram.add_user(name) for name in NAMES[:3]]
    group, (a, b, c) = store(users)
    matches = [league.game(*table) for table in [(b, a), (a, b), (a, c, b), *[(a, c)] * 4]]
    league.write(sanctions.void, matches[3])
    league.game(a, b, rated=False)
    history = await stage.say(anna, anna.private, "/history")
    assert ("unrated" in history.text, "void" in history.text) == (True, True)
    await stage.press(anna, history, "Older")
    assert "Place 2 of 2 · Hungarian · 1480 (−20)\nAgainst: Béla" in history.text
    assert not has_button(history, "Older")
    hello = stage.telegram.say(bela, group, "hello")
    for command in ("/history", "/me"):
        assert "Anna 3 : 1 Béla" in (await stage.say(anna, group, command, reply_to=hello)).text


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("2", "Page 2 of 2"),
        ("group", "🏆 Card night"),
        ("csoport 2", "Page 2 of 2"),
        ("globális", "Global ladder · Hungarian"),
        ("global polish", "Global ladder · Polish"),
        ("romanian 2", "Global ladder · Romanian 2"),
        ("polish 2", "Global ladder · Polish"),
        ("xyz", "I do not know that ladder"),
        ("0", "I do not know that ladder"),
    ],
)
async def test_top_reads_a_ladder_and_a_page_or_says_that_it_cannot(
    stage, league, store, words, shown
):
    users = stage.people(12)
    group, ids = store(users)
    league.game(*ids)
    assert shown in (await stage.say(users[0], group, f"/top {words}")).text


async def test_someone_who_has_left_a_group_no_longer_reads_its_ladder(stage, league, store):
    _, bela = users = stage.people(2)
    group, ids = store(users)
    league.game(*ids)
    top = await stage.say(bela, bela.private, "/top group")
    assert "Anna" in top.text
    stage.telegram.leave(bela, group)
    old = await stage.answered(stage.telegram.send_data(bela, top, f"1|st|group/{league.group}|0"))
    assert ("for the members" in old.text, "Anna" in top.text) == (True, False)
    assert "Global ladder" in (await stage.say(bela, bela.private, "/top")).text
    assert "none of your groups" in (await stage.say(bela, bela.private, "/top group")).text


async def test_a_mention_is_head_to_head_and_no_word_is_dropped_in_silence(stage, league, store):
    anna, bela = users = [stage.telegram.add_user(n, username=n) for n in ("Anna", "Bela")]
    group, ids = store(users)
    league.game(*ids)
    for user in users:
        await stage.say(user, group, "/help")
    for typed, shown in [
        ("/me @bela", "Anna 1 : 0 Bela"),
        ("/history @Anna", "Anna · games in this group"),
        ("/history @BELA", "Anna 1 : 0 Bela"),
        ("/me @stranger", "@stranger is new to me"),
        ("/history Bela", "mention a player"),
    ]:
        assert shown in (await stage.say(anna, group, typed)).text
    assert "Anna 1 : 0" in (await stage.say(anna, group, "/me Bela", mention=[bela])).text


async def test_a_past_game_has_its_groups_name_and_date(stage, league, store):
    anna, _ = users = stage.people(2)
    _, ids = store(users)
    league.write(groups.update, league.group, time_zone="Europe/Budapest")
    league.now = datetime(2027, 2, 27, 23, 30, tzinfo=UTC)
    league.game(*ids)
    assert "Card night · 28 Feb 2027" in (await stage.say(anna, anna.private, "/history")).text
    trend = league.read(career.career, ids[0], None, None, league.now).trend
    assert trend.last_at.astimezone(trend.zone).day == 28


async def test_history_gives_the_score_of_a_best_of_three(stage, league, store):
    anna, bela = users = stage.people(2)
    _, ids = store(users)
    match_id = league.deal(ids, best_of=3)

    def win_a_game(tx):
        loaded = LoadedMatch.load(tx.session, match_id)
        loaded.apply(loaded.seats[1], RESIGN, Cause.PLAYER, tx.now)
        outcome.follow_up(tx, loaded)
        results.record(tx, loaded.save(tx).match)

    for _ in range(2):
        league.write(win_a_game)
    assert "Place 2 of 2 · games 0–2" in (await stage.say(bela, bela.private, "/history")).text
    league.game(*ids, best_of=3)
    assert "games 1–0, conceded" in (await stage.say(anna, anna.private, "/history")).text


async def test_history_says_why_a_game_was_not_rated_to_those_it_concerns(stage, league, store):
    anna, bela = users = stage.people(2)
    _, ids = store(users)
    league.ranked(*ids, moves=1)
    history = await stage.say(anna, anna.private, "/history")
    assert "Not rated: an opponent left early" in history.text
    assert "rated" not in (await stage.say(bela, bela.private, "/history")).text
