"""Duels at another table, their rematches, and what follows a ranked match."""

import pytest

from ladder.matches.models import Kind
from tests.harness import play
from tests.harness.company import mentions, seated_with, tap, win_a_game


async def challenge(stage, challenger, opponent, group, words=""):
    hello = stage.telegram.say(opponent, group, "hello")
    return await stage.say(challenger, group, f"/challenge {words}".strip(), reply_to=hello)


async def ranked_match(stage, users, *choices):
    for user in users:
        menu = await stage.say(user, user.private, "/ranked")
        for label in (*choices, "Find a match"):
            await stage.press(user, menu, label)
    for user in users:
        await tap(stage, user, user.private, "Ready")


def newest(stage, user):
    return stage.last(user, user.private).text


@pytest.fixture
async def rivals(stage):
    """Two who have just played a ranked match."""
    users = stage.people(2)
    await ranked_match(stage, users)
    await win_a_game(stage, users)
    return users


async def test_the_rematch_of_a_best_of_three_is_a_best_of_three_between_the_same_two(stage):
    anna, bela, cili = users = stage.people(3)
    group = stage.group(users)
    await challenge(stage, anna, bela, group, "3 polish")
    await tap(stage, bela, group, "Accept")
    await stage.press(anna, await stage.say(anna, group, "/leave"), "Resign")

    assert "no seat" in (await tap(stage, cili, group, "Rematch")).text
    await tap(stage, bela, group, "Rematch")
    offer = stage.last(anna, group)
    await tap(stage, bela, group, "Rematch")
    assert (stage.last(anna, group), mentions(offer, anna)) == (offer, True)
    await stage.restart()
    await tap(stage, anna, group, "Rematch")

    match = play.match_of(stage, anna)
    assert (match.kind, match.best_of, match.rules.name) == (Kind.CHALLENGE, 3, "polish")
    assert "has begun" in (await tap(stage, anna, group, "Rematch")).text


async def test_a_duel_goes_to_another_table_once_both_have_opened_the_private_chat(stage):
    anna, bela, cili, dani = users = stage.people(4)
    group = stage.group(users)
    offer = await challenge(stage, cili, dani, group)
    await play.deal(stage, [anna, bela], group)
    await stage.press(dani, offer, "Accept")
    for user in (anna, cili):
        assert "Only the challenged" in (await tap(stage, user, group, "Another table")).text

    await tap(stage, dani, group, "Another table")
    assert not seated_with(stage, dani)
    assert mentions(stage.last(cili, group), cili)
    await stage.restart()
    await tap(stage, cili, group, "Another table")
    winner = await win_a_game(stage, [cili, dani])

    assert f"🥇 {winner.name} · 1520 (+20)" in stage.last(anna, group).text
    for user in (cili, dani):
        await tap(stage, user, user.private, "Rematch")
    assert play.match_of(stage, cili).is_aside


async def test_a_ranked_rematch_is_rated_until_the_daily_limit_and_says_so_first(stage, rivals):
    anna, bela = rivals
    for is_rated in (True, True, False):
        await tap(stage, anna, anna.private, "Rematch")
        await stage.restart()
        assert ("is not rated" in newest(stage, bela)) is not is_rated
        await tap(stage, bela, bela.private, "Accept")
        match = play.match_of(stage, anna)
        assert (match.kind, match.rated) == (Kind.RANKED, is_rated)
        await win_a_game(stage, rivals)


async def test_a_rematch_is_offered_once_and_can_be_refused_for_good(stage, rivals):
    anna, bela = rivals
    result = stage.last(anna, anna.private)
    await stage.press(anna, result, "Rematch")
    await stage.advance(181)
    assert "Not everyone answered" in newest(stage, anna)
    assert "no longer open" in (await stage.press(anna, result, "Rematch")).text

    await tap(stage, bela, bela.private, "Rematch")
    await tap(stage, anna, anna.private, "No more rematch offers")
    assert "declined" in newest(stage, bela)
    for label in ("Another match", "Ready"):
        for user in rivals:
            await tap(stage, user, user.private, label)
    assert "wins!" in result.text
    await win_a_game(stage, rivals)

    assert "not available" in (await tap(stage, bela, bela.private, "Rematch")).text
    await tap(stage, anna, anna.private, "Rematch")
    assert "Ready to play: Anna" in newest(stage, bela)


async def test_a_table_of_four_is_dealt_again_only_when_all_agree(stage):
    users = stage.people(4)
    await ranked_match(stage, users, "Table of 4", "✓ Table of 2")
    await play.arrange(stage, users[0], ["9H", "10H", "KH", "8L"], "8H")
    await play.play_out(stage, users)

    for user in users:
        assert not seated_with(stage, user)
        await tap(stage, user, user.private, "Rematch")

    assert len(seated_with(stage, users[0])) == 4
