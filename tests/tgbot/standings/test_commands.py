import pytest

from core import make_rules
from ladder import groups, players
from ladder.ratings import sanctions
from tests.harness.stage import NAMES, has_button


@pytest.fixture
def store(stage, league):
    """Seats the stage's users in the league, whose group becomes the stage's."""

    def meet(users):
        group = stage.group(users)
        league.now = stage.clock.now()
        league.group = league.write(groups.meet, group.id, "Card night", "en").id
        return group, [league.write(players.meet, players.Profile(u.id, u.name)).id for u in users]

    return meet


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
    await stage.press(users[0], top, "Global ladder")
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
    assert "2/2 · Hungarian · 1480 (−20)\nAgainst: Béla" in history.text
    assert not has_button(history, "Older")
    hello = stage.telegram.say(bela, group, "hello")
    for command in ("/history", "/me"):
        assert "Anna 3 : 1 Béla" in (await stage.say(anna, group, command, reply_to=hello)).text
