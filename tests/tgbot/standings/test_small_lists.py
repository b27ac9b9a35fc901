"""`/top` on a bot with few players, and a member's card."""

import pytest

from core import make_rules
from ladder import groups, privacy
from ladder.moderation import barring
from ladder.ratings import sanctions
from ladder.ratings.bands import IDLE_AFTER

NO_CARD = "Only members who are on this group’s ladder have a card."


def labels(message):
    return [button.label for button in message.buttons]


async def test_top_offers_a_ladder_once_someone_has_played_on_it(stage, league, store):
    anna, _, _ = users = stage.people(3)
    group, (_, b, c) = store(users)
    assert labels(await stage.say(anna, anna.private, "/top")) == []
    assert labels(await stage.say(anna, group, "/top")) == ["📅 Season"]

    league.ranked(b, c, rules=make_rules("polish"))
    top = await stage.say(anna, group, "/top")
    await stage.press(anna, top, "Global ladder")
    assert "Global ladder · Polish\n\nBéla" in top.text
    assert labels(top) == []
    assert labels(await stage.say(anna, anna.private, "/top romanian")) == ["Polish"]

    league.ranked(b, c)
    league.game(b, c)
    await stage.restart()
    top = await stage.say(anna, group, "/top polish")
    assert labels(top) == ["Hungarian", "✓ Polish", "👥 Card night"]


async def test_a_ladder_that_has_fallen_idle_is_offered_only_to_its_players(stage, league, store):
    anna, bela, _ = users = stage.people(3)
    _, (_, b, c) = store(users)
    league.now -= IDLE_AFTER
    league.ranked(b, c)
    assert labels(await stage.say(anna, anna.private, "/top polish")) == []
    assert labels(await stage.say(bela, bela.private, "/top polish")) == ["Hungarian"]


async def test_one_mark_stands_for_too_few_games_and_for_too_few_opponents(stage, league, store):
    anna, _ = users = stage.people(2)
    group, ids = store(users)
    for _ in range(10):
        league.ranked(*ids)
        league.game(*ids)
        league.now -= IDLE_AFTER / 30
    top = (await stage.say(anna, group, "/top global")).text
    assert (top.count("? · 10 games"), top.count("?"), "🌱" in top) == (2, 3, False)
    assert "under 10 games, or under the 5 different opponents that a rank takes" in top
    assert "?" not in (await stage.say(anna, group, "/top")).text


@pytest.fixture
async def club(stage, league, store):
    """Bela has beaten Anna and Cili here."""
    users = [stage.telegram.add_user(name, username=name) for name in ("Anna", "Bela", "Cili")]
    group, (a, b, c) = store(users)
    league.game(b, a)
    league.game(b, c)
    for user in users:
        await stage.say(user, group, "/help")
    return users, group, (a, b, c)


async def test_a_members_card_has_this_groups_figures_and_the_head_to_head(stage, league, club):
    (anna, bela, cili), group, (a, b, _) = club
    league.ranked(a, b, rules=make_rules("polish"))
    league.game(a, b, group_id=league.write(groups.meet, -5, "Secret club", "en").id)
    await stage.restart()
    hello = stage.telegram.say(bela, group, "hello")
    for typed, how in [
        ("/me @BELA", {}),
        ("/me", {"reply_to": hello}),
        ("/me Bela", {"mention": [bela]}),
    ]:
        card = await stage.say(anna, group, typed, **how)
        assert card.text.startswith("Bela · Card night\n\nRating 1540? · peak 1540 · 2 games")
        assert "Places in this group\nHungarian · 🥇 2\n\n" in card.text
        assert "Anna 0 : 1 Bela" in card.text
        assert (card.photo is not None, labels(card)) == (True, ["🛡 For admins"])
    card = await stage.say(anna, group, "/me @cili")
    assert ("Rank 2 of 3" in card.text, "not played each other" in card.text) == (True, True)
    assert "Places here and on the global" in (await stage.say(cili, group, "/me @cili")).text
    in_private = await stage.say(anna, anna.private, "/me @bela")
    assert ("Anna 2 : 1 Bela" in in_private.text, "peak" in in_private.text) == (True, False)


@pytest.mark.parametrize("fate", ["left", "removed", "barred", "banned"])
async def test_whoever_is_gone_or_barred_has_no_card_and_the_group_is_not_told_why(
    stage, league, club, fate
):
    (anna, bela, _), group, (a, b, _) = club
    if fate == "left":
        stage.telegram.leave(bela, group)
    elif fate == "removed":
        stage.telegram.ban(bela, group, by=anna)
    elif fate == "barred":
        await stage.write(barring.impose, league.group, None, a, b, next(iter(barring.Term)))
    else:
        await stage.write(sanctions.set_ban, str(b), banned=True)
    await stage.settle()
    reply = await stage.say(anna, group, "/me @bela")
    assert reply.text.startswith(f"{NO_CARD}\n\n⚔️ Anna 0 : 1 Bela")
    assert ("peak" in reply.text, reply.photo) == (False, None)


async def test_a_stranger_or_a_forgotten_member_is_not_named(stage, league, club):
    (anna, bela, _), group, (_, b, _) = club
    stranger = stage.telegram.add_user("Dani", username="elsewhere")
    await stage.say(stranger, stranger.private, "/start")
    hello = stage.telegram.say(bela, group, "hello")
    await stage.write(privacy.forget, b)
    nobody = f"{NO_CARD}\n\nYou two have not played each other in this group yet."
    assert (await stage.say(anna, group, "/me @elsewhere")).text == nobody
    assert (await stage.say(anna, group, "/me", reply_to=hello)).text == nobody
    assert "@bela is new to me" in (await stage.say(anna, group, "/me @bela")).text
