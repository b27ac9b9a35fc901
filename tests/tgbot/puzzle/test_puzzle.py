import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlmodel import select

from core.drafts import ending_of
from core.moves import Draw, Play
from core.puzzle.daily import daily_puzzle
from core.puzzle.puzzle import dump
from core.variants import VARIANTS
from ladder.puzzles import daily
from ladder.puzzles.models import Attempt
from ladder.remnants import KEPT_FOR
from tests.harness.clock import START
from tests.harness.sight import has_button
from tests.ladder.test_privacy import everything_stored
from tgbot.delivery.buttons import decode, encode
from tgbot.language import CODES, speak
from tgbot.matches.search_pool import Worker
from tgbot.puzzle import actions

DAY = 24 * 3600


@pytest.fixture
def made_here(monkeypatch):
    """Starting a process for each test would only take longer."""
    monkeypatch.setattr(Worker, "start", lambda _: ThreadPoolExecutor(1))


def todays(stage, variant):
    return stage.read(daily.find, daily.day_of(stage.clock.now()), variant).puzzle


def button_for(message, kind, **fields):
    for button in message.buttons:
        action = decode(button.data or "")
        if isinstance(action, kind) and fields.items() <= vars(action).items():
            return button
    return None


async def make(stage, user, message, move):
    if not isinstance(move, Play):
        kind = actions.DrawCard if isinstance(move, Draw) else actions.PassTurn
        await stage.press(user, message, button_for(message, kind))
        return
    for card in move.cards:
        await stage.press(user, message, button_for(message, actions.Pick, card=card.code))
    if ending := button_for(message, actions.PlayPicked, ending=ending_of(move)):
        await stage.press(user, message, ending)


async def solve(stage, user, variant="polish"):
    message = await stage.say(user, user.private, f"/puzzle {variant}")
    for move in todays(stage, variant).solution:
        await make(stage, user, message, move)
    return message


async def fail(stage, user, variant="polish"):
    message = await stage.say(user, user.private, f"/puzzle {variant}")
    answers = todays(stage, variant).answers
    await make(stage, user, message, next(move for move in answers if not answers[move].wins))
    return message


async def test_everyone_gets_one_secret_position_and_goes_on_after_a_restart(make_stage):
    stage = await make_stage(start=START + timedelta(days=2))
    anna, bela = stage.people(2)
    message = await stage.say(anna, anna.private, "/puzzle polish")
    await stage.press(anna, message, "As text")
    opening, puzzle = stage.last(anna, anna.private).text, todays(stage, "polish")
    assert re.fullmatch(
        r"You hold .+\nComputer: .+\nStock, top first: .+\nOn the pile.+\n.+", opening
    )
    assert "Go out first in 3 moves" in message.text
    assert message.photo
    assert puzzle.start != daily_puzzle("polish", stage.clock.now().toordinal()).start

    await make(stage, anna, message, puzzle.solution[0])
    await stage.restart()

    belas = await stage.say(bela, bela.private, "/puzzle polish")
    await stage.press(bela, belas, "As text")
    assert stage.last(bela, bela.private).text == opening
    assert "2 moves left" in message.text
    assert (await stage.say(anna, anna.private, "/puzzle polish")).text == message.text
    for move in puzzle.solution[1:]:
        await make(stage, anna, message, move)
    assert "Solved!" in message.text
    assert "Streak: 1 day" in message.text


async def test_the_first_puzzle_stored_for_a_day_stays(stage):
    first, second = (dump(daily_puzzle("polish", 1, secret)) for secret in "ab")

    await stage.write(daily.keep, START.date(), "polish", first)

    assert (await stage.write(daily.keep, START.date(), "polish", second)).content == first


@pytest.mark.usefixtures("made_here")
class TestPlaying:
    async def test_each_variant_is_solved_on_the_buttons(self, stage):
        (anna,) = stage.people(1)
        for variant in VARIANTS:
            assert "Solved!" in (await solve(stage, anna, variant)).text
        assert "Streak: 1 day · only the first try" in stage.last(anna, anna.private).text

    async def test_a_failure_shows_the_solution_and_a_second_try_counts_for_nothing(self, stage):
        (anna,) = stage.people(1)
        await solve(stage, anna)
        await stage.advance(DAY)
        assert "your streak of 1" in (await stage.say(anna, anna.private, "/puzzle polish")).text

        message = await fail(stage, anna)

        assert re.findall(r"^\d", message.text.partition("The solution")[2], re.MULTILINE) == [
            *"123"
        ]
        assert "Streak: 0 days" in message.text
        await stage.press(anna, message, "Try again")
        assert "just for practice" in message.text
        assert "Streak: 0 days" in (await solve(stage, anna)).text
        assert "Streak: 0 days" in (await solve(stage, anna, "romanian2")).text

    async def test_a_streak_grows_by_the_day_and_ends_with_a_day_missed(self, stage):
        (anna,) = stage.people(1)
        streaks = []
        for days in (0, 1, 2):
            await stage.restart(down_for=days * DAY)
            streaks += re.findall(r"Streak: (\d)", (await solve(stage, anna, "romanian2")).text)
        assert streaks == ["1", "2", "1"]

    @pytest.mark.parametrize(("at_night", "streak"), [("looks", 2), ("solves", 2), (None, 1)])
    async def test_a_streak_survives_for_someone_who_came_on_each_of_their_own_days(
        self, make_stage, at_night, streak
    ):
        """In Bucharest: on Monday at 20:00, on Tuesday at 01:00 and on Wednesday at 20:00."""
        stage = await make_stage(start=START.replace(hour=18))
        (anna,) = stage.people(1)
        ending = await solve(stage, anna)
        (told,) = (each for each in ending.content.entities if each["type"] == "date_time")
        assert told["unix_time"] == (START.replace(hour=0) + timedelta(days=1)).timestamp()
        await stage.restart(down_for=5 * 3600)
        if at_night == "looks":
            await stage.say(anna, anna.private, "/puzzle polish")
        elif at_night == "solves":
            await solve(stage, anna, "romanian2")
        await stage.restart(down_for=43 * 3600 + 60)

        assert f"Streak: {streak} day" in (await solve(stage, anna)).text

    async def test_a_puzzle_begun_before_midnight_counts_for_its_own_day(self, stage):
        (anna,) = stage.people(1)
        message = await stage.say(anna, anna.private, "/puzzle polish")
        solution = todays(stage, "polish").solution
        await stage.restart(down_for=DAY)
        for move in solution:
            await make(stage, anna, message, move)
        assert "Streak: 1 day" in message.text

        await stage.press(anna, message, "Today’s puzzle")

        assert "Go out first in 3 moves" in message.text

    async def test_a_missed_day_cannot_be_made_up_days_later(self, stage):
        (anna,) = stage.people(1)
        missed = await stage.say(anna, anna.private, "/puzzle polish")
        solution = todays(stage, "polish").solution
        for _ in range(2):
            await stage.restart(down_for=DAY)
            await solve(stage, anna)

        for move in solution:
            await make(stage, anna, missed, move)

        assert "Streak: 2 days · this puzzle is too old to count" in missed.text

    async def test_its_variant_is_the_players_last_choice(self, stage):
        (anna,) = stage.people(1, language_code="pl")

        async def heading():
            return (await stage.say(anna, anna.private, "/puzzle")).text.splitlines()[0]

        assert "Polskie" in await heading()
        await fail(stage, anna, "hungarian")
        await fail(stage, anna, "telaviv")  # an extra one is no change of game
        assert "Węgierskie" in await heading()
        await stage.say(anna, anna.private, "/play polish")
        assert "Polskie" in await heading()

    async def test_old_illegal_and_forged_taps_cost_nothing(self, make_stage):
        stage = await make_stage(start=START + timedelta(days=1))
        (anna,) = stage.people(1)
        message = await stage.say(anna, anna.private, "/puzzle polish")
        draw = button_for(message, actions.DrawCard)
        await make(stage, anna, message, todays(stage, "polish").solution[0])
        before, at = message.text, (decode(draw.data).puzzle, 1)

        assert (await stage.press(anna, message, draw)).text == "That move is made already."
        for forged in (
            actions.Pick(*at, "nonsense", 1, continues=False),
            actions.Pick(*at, "UL", 1, continues=False),
            actions.PlayPicked(*at, "Z"),
            actions.TryAgain(*at),
            actions.DrawCard(999, 0),
            actions.OpenPuzzle("uno"),
        ):
            await stage.answered(stage.telegram.send_data(anna, message, encode(forged)))
        assert message.text == before

    async def test_an_unknown_variant_offers_them_all(self, stage):
        (anna,) = stage.people(1)
        message = await stage.say(anna, anna.private, "/puzzle uno")

        await stage.press(anna, message, "Tel Aviv")

        assert message.text.startswith("🧩 Daily puzzle · Tel Aviv")
        assert message.photo

    @pytest.mark.parametrize("code", CODES)
    async def test_it_speaks_the_players_language(self, stage, code):
        (anna,) = stage.people(1, language_code=code)
        message = await fail(stage, anna)

        assert speak(code).say("The solution") in message.text
        assert ("Daily puzzle" in message.text) == (code == "en")
        assert message.photo


@pytest.mark.usefixtures("made_here")
class TestInAGroup:
    async def test_it_names_those_of_the_group_who_solved_it_and_no_move(self, stage):
        anna, bela, cili, stranger = stage.people(4)
        group = stage.group([anna, bela, cili])
        notice = await stage.say(anna, group, "/puzzle polish")
        position = notice.text.rpartition("\n\n")[0]
        assert notice.text.endswith("Nobody here has solved it yet.")
        assert notice.photo

        link = (await stage.press(bela, notice, "Solve it in private")).url
        assert "Daily puzzle · Polish" in (await stage.follow(bela, link)).text
        await stage.restart()
        await fail(stage, anna)
        for user, variant in ((stranger, "polish"), (bela, "polish"), (cili, "standard")):
            await solve(stage, user, variant)
        assert notice.text == f"{position}\n\n✅ Solved by Béla"

        await stage.press(cili, notice, "Solve it in private")
        assert notice.text == f"{position}\n\n✅ Solved by Béla, Cili (Standard)"

    @pytest.mark.parametrize("failed", ["first", "afterwards"])
    async def test_whoever_fails_the_groups_puzzle_is_not_named_for_another(self, stage, failed):
        (anna,) = stage.people(1)
        notice = await stage.say(anna, stage.group([anna]), "/puzzle polish")
        if failed == "first":
            await fail(stage, anna)
        await solve(stage, anna, "standard")
        if failed == "afterwards":
            await fail(stage, anna)

        assert notice.text.endswith("Nobody here has solved it yet.")

    async def test_being_forgotten_gives_no_second_first_try(self, stage):
        (anna,) = stage.people(1)
        group = stage.group([anna])
        await fail(stage, anna)
        for _ in range(2):
            await stage.press(anna, await stage.say(anna, anna.private, "/forget"), "Forget me")
            await stage.advance(60)
            notice = await stage.say(anna, group, "/puzzle polish")

            for variant in ("polish", "standard"):
                assert "Streak: 0 days" in (await solve(stage, anna, variant)).text
            assert notice.text.endswith("Nobody here has solved it yet.")

        await stage.restart(down_for=DAY)
        assert "Streak: 1 day" in (await solve(stage, anna)).text

    async def test_what_is_kept_of_a_forgotten_players_try_expires(self, stage):
        (anna,) = stage.people(1)
        await fail(stage, anna)
        await stage.press(anna, await stage.say(anna, anna.private, "/forget"), "Forget me")

        await stage.restart(down_for=KEPT_FOR.total_seconds() + 1)

        assert stage.read(lambda session: session.exec(select(Attempt)).all()) == []

    async def test_forgetting_erases_the_tries_and_the_name_in_the_group(self, stage):
        (anna,) = stage.people(1)
        notice = await stage.say(anna, stage.group([anna]), "/puzzle polish")
        await solve(stage, anna)
        moves = ",".join(map(str, todays(stage, "polish").solution))
        assert moves in stage.read(everything_stored)
        assert "Solved by Anna" in notice.text

        await stage.press(anna, await stage.say(anna, anna.private, "/forget"), "Forget me")

        assert moves not in stage.read(everything_stored)
        assert "Anna" not in notice.text
        assert has_button(await stage.say(anna, anna.private, "/puzzle polish"), "Draw")
