"""What a tap will cost, which tournament a notice means, and why a result is what it is."""

import pytest

from ladder.notices import Notice
from ladder.tournaments.notify import NoticeKind
from tests.tgbot.tournaments.evening import (
    enter,
    let_the_first_win,
    organise,
    resign,
    tap,
    texts,
    wait_for,
)
from tgbot.language import speak
from tgbot.tournaments.notices import notice_screen

BREAK = 25


async def begin(stage, line, players):
    users = stage.people(players, started=True)
    group = stage.group(users)
    await organise(stage, users[0], group, f"{line} today 19:05")
    for user in users:
        await enter(stage, user, group, "Ready")
    await wait_for(stage, "2027-03-01T18:05:04")
    return users, group


@pytest.fixture
async def signed_up(stage):
    """An organiser at the page of a weekly schedule that Béla has signed up for."""
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await organise(stage, anna, group, "every friday 20:00")
    await enter(stage, bela, group, "Sign up")
    await stage.say(anna, group, "/tournaments")
    await tap(stage, anna, group, "1. ")
    return anna, bela, group


async def tap_twice(stage, user, chat, label):
    """The second tap lands on whatever has come to that side of the last row."""
    message = stage.find(user, chat, label)
    is_right = message.buttons[-1].label == message.button(label).label
    await stage.press(user, message, label)
    await stage.advance(2)
    await stage.press(user, message, message.buttons[-1 if is_right else -2])
    await stage.advance(2)


async def test_skipping_names_its_cost_and_a_repeated_yes_skips_one(stage, signed_up):
    anna, bela, group = signed_up
    await tap(stage, anna, group, "Skip the next")
    await stage.advance(3)
    question = stage.find(anna, group, "Yes, skip")
    assert "Skip Fri 5 Mar 20:00?" in question.text
    assert "Sign-ups that will be lost: 1" in question.text

    yes = question.button("Yes, skip")
    for _ in range(2):
        await stage.press(anna, question, yes)
    await stage.advance(6)

    assert "Next: Fri 12 Mar" in question.text
    notice = stage.last(bela, bela.private)
    assert f"{group.title} · Fri 5 Mar 20:00 (Budapest)" in notice.text
    await tap_twice(stage, bela, bela.private, "Sign up")
    assert "Fri 12 Mar" in notice.text
    assert "You are signed up" in notice.text


async def test_pausing_asks_first_when_it_costs_a_sign_up(stage, signed_up):
    anna, bela, group = signed_up
    await tap(stage, anna, group, "Pause", "Yes, pause")
    await stage.advance(3)
    assert "paused the schedule" in stage.last(bela, bela.private).text


async def test_those_signed_up_hear_of_a_new_format_and_are_not_asked_to_sign_up(stage, signed_up):
    anna, bela, group = signed_up
    await tap(stage, anna, group, "Edit", "Format", "Swiss", "Done", "Save")
    await stage.advance(3)
    notice = stage.last(bela, bela.private).text
    assert "changed how it is played" in notice
    assert "Swiss · Hungarian\nDuels of one game" in notice

    page = await stage.say(bela, group, "/tournaments")
    await tap(stage, bela, group, "1. ", "My tournament")
    assert "Sign up" not in [button.label for button in page.buttons]


async def test_a_double_tap_on_ready_or_withdraw_costs_nothing(stage, signed_up):
    anna, bela, group = signed_up
    await wait_for(stage, "2027-03-05T18:51")
    await tap_twice(stage, bela, bela.private, "Ready")
    assert "You are ready" in stage.last(bela, bela.private).text

    await enter(stage, anna, group, "Ready")
    await wait_for(stage, "2027-03-05T19:00:04")
    await enter(stage, bela, group, "My tournament")
    await tap_twice(stage, bela, bela.private, "Withdraw")
    assert "You are in." in stage.last(bela, bela.private).text


@pytest.mark.parametrize(("players", "has_next_round"), [(4, False), (5, True)])
async def test_cards_are_promised_only_while_a_round_is_to_come(stage, players, has_next_round):
    (anna, *_), group = await begin(stage, "knockout", players)
    await enter(stage, anna, group, "My tournament")
    page = stage.find(anna, anna.private, "Withdraw").text
    assert ("at the start of each round" in page) == has_next_round
    assert ("This is the last round" in page) != has_next_round


async def test_a_public_schedules_link_outlasts_its_first_evening(stage):
    owner, bela = stage.people(2, started=True)
    await stage.restart(owners=[owner.id])
    await organise(stage, owner, owner.private, "daily 19:05")
    link = stage.last(owner, owner.private).text.split()[-1]
    await wait_for(stage, "2027-03-01T18:06")

    assert "2 Mar 19:05" in (await stage.follow(bela, link)).text
    await stage.follow(bela, link.replace("schedule-", "tournament-"))
    await tap(stage, bela, bela.private, "Next tournament", "Sign up")
    await stage.advance(2)
    assert "You are signed up" in stage.last(bela, bela.private).text


async def test_a_walkover_is_no_rest_and_whoever_withdrew_gets_no_medal(stage):
    (anna, bela, cili), group = await begin(stage, "round robin", 3)
    assert "your turn to rest" in texts(stage, anna)
    await resign(stage, bela)
    await tap(stage, cili, cili.private, "Withdraw")
    assert "ranked last" in stage.last(cili, cili.private).text
    await tap(stage, cili, cili.private, "Yes, withdraw")
    await stage.advance(BREAK)
    await resign(stage, bela)
    await stage.advance(BREAK + 5)

    assert "by walkover" in texts(stage, anna)
    assert "🥈 Béla · 0 points\n3. Cili · 1 point · withdrew" in stage.last(anna, group).text


async def test_a_medal_won_by_seed_says_so(stage):
    users, group = await begin(stage, "knockout duels", 4)
    for _ in ("semi-finals", "final"):
        await let_the_first_win(stage, users)
        await stage.advance(BREAK)
    assert "Cili ahead of Dani: the better seed" in stage.last(users[0], group).text
    assert "You lost the tie for the place above: the better seed" in texts(stage, users[3])


@pytest.mark.parametrize(
    ("kind", "facts", "words"),
    [
        (NoticeKind.MOVED, {"start": "2027-03-05T19:00:00+00:00"}, "has moved"),
        (NoticeKind.CALLED_OFF, {"reason": "skipped"}, "skipped"),
        (NoticeKind.BYE, {}, "get a point"),
        (NoticeKind.RESULT, {"won": True, "by_seed": False}, "Stay close"),
        (NoticeKind.OVER, {"place": 2, "entrants": 4, "crowned": True, "champion": "A"}, "2 of 4"),
    ],
)
def test_a_notice_stored_by_the_first_release_is_still_worded(kind, facts, words):
    common = {"tournament": 1, "system": "swiss", "variant": "polish", "round": 1, "rounds": 3}
    assert words in notice_screen(Notice(1, kind, common | facts, 1, None, "en"), speak("en")).text
