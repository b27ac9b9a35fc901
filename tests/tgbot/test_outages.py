"""Whatever goes wrong, nobody is charged for lost time, nobody gains by it, and games end."""

from dataclasses import dataclass
from random import Random

import pytest
from sqlmodel import col, select

from ladder.clocks import timed
from ladder.clocks.countdown import TIME_TO_LOOK_AGAIN, Countdown
from ladder.clocks.timed import Timed, countdown
from ladder.due import Deadlines
from ladder.matches import reloading
from ladder.matches.lobby import configure
from ladder.matches.models import EndReason, Status
from ladder.storage.rows import serial
from tests.harness import play
from tests.tgbot.ranked.test_queueing import enqueue, start_duel
from tests.tgbot.tournaments.evening import enter, tap, texts

HOUR = 3600
LOOK_AGAIN = TIME_TO_LOOK_AGAIN.total_seconds()


@pytest.fixture(scope="session")
def egg_model():
    class Egg(Timed, table=True):
        """A kind of deadline that the bot has never heard of."""

        id: int = serial()
        boiling: Countdown | None = countdown()

    Egg.metadata.remove(Egg.__table__)
    return Egg


@pytest.fixture
def egg(egg_model, stage):
    egg_model.__table__.create(stage.database.engine)
    egg_model.__table__.to_metadata(egg_model.metadata)
    yield egg_model
    egg_model.metadata.remove(egg_model.metadata.tables["egg"])


@dataclass(frozen=True)
class Reading:
    length: float
    left: float


def running_countdowns(stage):
    """By table, row, column and, at a table, the prompt."""

    def read(session):
        found = {}
        for model in timed.tables():
            for row in session.exec(select(model).where(col(model.wake_at).is_not(None))):
                key = [getattr(row, column.key) for column in model.__table__.primary_key]
                for name, value in row:
                    if isinstance(value, Countdown) and value.is_running:
                        left = value.left_at(stage.clock.now()).total_seconds()
                        place = model.__tablename__, name, *key, getattr(row, "prompt", 0)
                        found[place] = Reading(value.length.total_seconds(), left)
        return found

    return stage.read(read)


async def telegram_is_down(stage, seconds):
    stage.telegram.faults.outage = True
    await stage.until_cut_off()
    await stage.advance(seconds)
    stage.telegram.faults.outage = False
    await stage.until(lambda: not any(stage._are_cut_off), step=0.25)


async def bot_is_down(stage, seconds):
    await stage.restart(down_for=seconds)


async def process_stands_still(stage, seconds):
    for alarm in stage.alarms:
        alarm.stood_still = seconds
    stage.clock.skip(seconds)
    await stage.advance(0)


async def clock_steps_on(stage, seconds):
    stage.clock.step_system_clock(seconds)
    await stage.advance(0)


async def clock_steps_back(stage, seconds):
    await clock_steps_on(stage, -seconds)


TROUBLES = telegram_is_down, bot_is_down, process_stands_still, clock_steps_on, clock_steps_back


async def deal_on_clock(stage, users, group, seconds):
    lobby = await play.open_table(stage, users, group)
    match = play.match_of(stage, users[0])
    await stage.write(configure, match.id, match.host_id, turn_seconds=seconds)
    await stage.press(users[0], lobby, "Start")
    return match.id


async def set_every_clock_going(stage):
    for seconds in (60, 600, 24 * HOUR):
        users = stage.people(2, started=True)
        await deal_on_clock(stage, users, stage.group(users), seconds)
    (host,) = stage.people(1)
    await stage.say(host, stage.group([host]), "/play")
    await enqueue(stage, *stage.people(1))
    for kind in ("swiss", "arena"):
        organiser, *others = users = stage.people(4, started=True)
        group = stage.group(users)
        await stage.say(organiser, organiser.private, "/start")
        await stage.say(organiser, group, f"/tournament now {kind}")
        for user in others:
            await enter(stage, user, group, "Ready")
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    await stage.say(anna, group, "/challenge", reply_to=stage.telegram.say(bela, group, "hello"))


@pytest.mark.parametrize("seed", range(2))
async def test_every_deadline_gets_back_what_it_lost_and_every_game_ends(stage, egg, seed):
    rng, checked = Random(seed), set()
    await set_every_clock_going(stage)
    boiling = Countdown.running(TIME_TO_LOOK_AGAIN * 400, stage.clock.now())
    await stage.write(lambda tx: tx.insert(egg(boiling=boiling)))

    for trouble in rng.sample(TROUBLES * 2, 10):
        await stage.advance(rng.uniform(11, 50))
        await stage.advance(0)  # a heartbeat, which the scheduler would have caused by now
        before = running_countdowns(stage)
        await trouble(stage, rng.choice([4, 20, 45]))
        after = running_countdowns(stage)
        for place, was in before.items():
            # The shortest ones are the bot's own pauses, which may have ended and begun anew.
            if (was.length > LOOK_AGAIN and place[:2] != ("tournaments", "step")) or was.left > 60:
                assert place in after, (trouble, place)
                assert after[place].left > was.left - 1, (trouble, place)
                assert after[place].left < was.left + LOOK_AGAIN + 1, (trouble, place)
                checked.add(place[:2])

    tables = {table for table, _ in checked}
    assert tables >= {"matches", "tournaments", "tickets", "offer_parties", "egg"}
    for _ in range(10):
        await stage.advance(23 * HOUR)
        await rng.choice(TROUBLES)(stage, 5)
    assert stage.read(reloading.open_ids) == []


async def test_a_new_kind_of_deadline_falls_due_by_itself(stage, egg):
    boiled = []

    async def take_out(egg_id):
        boiled.append(stage.clock.seconds())
        await stage.app.services.store.write(
            lambda tx: setattr(tx.session.get(egg, egg_id), "boiling", None)
        )

    stage.app.services.timekeeper.on_deadline(Deadlines(col(egg.wake_at), col(egg.id)), take_out)
    start, boiling = (
        stage.clock.seconds(),
        Countdown.running(TIME_TO_LOOK_AGAIN * 4, stage.clock.now()),
    )
    await stage.write(lambda tx: tx.insert(egg(boiling=boiling)))
    await stage.advance(10)
    await process_stands_still(stage, 100)
    await stage.advance(60)

    assert boiled == [pytest.approx(start + 160, abs=1)]


async def test_a_daily_blip_neither_keeps_a_slow_game_open_nor_makes_a_sound(stage):
    users = stage.people(2, started=True)
    group = stage.group(users)
    match_id = await deal_on_clock(stage, users, group, 24 * HOUR)
    await stage.advance(9 * HOUR)
    shown = stage.seen(users[0], group)

    await telegram_is_down(stage, 5)
    await stage.advance(HOUR)
    assert stage.seen(users[0], group) == shown

    for _ in range(3):
        await stage.advance(23 * HOUR)
        await telegram_is_down(stage, 5)
    assert stage.read(play.queries.view, match_id).ending is EndReason.ABANDONED


async def adjourned_duel(stage):
    users = stage.people(2)
    await start_duel(stage, *users)
    old_panels = [play.panel_of(stage, user) for user in users]
    await stage.advance(12)
    await stage.restart(down_for=6 * HOUR)
    assert all(panel.deleted for panel in old_panels)
    assert all("this game is adjourned" in play.panel_of(stage, user).text for user in users)
    return users, play.match_of(stage, users[0]).id


async def test_an_adjourned_game_goes_on_when_all_are_back_with_the_time_that_was_left(stage):
    (anna, bela), _ = await adjourned_duel(stage)

    assert "when the others are back" in (await tap(stage, anna, anna.private, "I’m back")).text
    await stage.advance(25 * 60)
    assert "Waiting for: Béla" in play.panel_of(stage, anna).text
    assert "the game goes on" in (await tap(stage, bela, bela.private, "I’m back")).text

    await stage.advance(45)
    assert [seat.timeouts for seat in play.match_of(stage, anna).seats] == [0, 0]
    await stage.advance(16)
    assert sum(seat.timeouts for seat in play.match_of(stage, anna).seats) == 1


async def test_whoever_does_not_come_back_after_a_long_outage_loses_nothing(stage):
    (anna, bela), match_id = await adjourned_duel(stage)
    await tap(stage, anna, anna.private, "I’m back")

    await stage.advance(31 * 60)

    match = stage.read(play.queries.view, match_id)
    assert (match.status, match.ending) == (Status.VOID, EndReason.NOT_RESUMED)
    assert "so this game is void" in texts(stage, bela)
    await enqueue(stage, bela)
    assert stage.find(bela, bela.private, "Leave the queue")


async def test_a_second_long_outage_gives_everyone_the_half_hour_anew(stage):
    (anna, bela), _ = await adjourned_duel(stage)
    await tap(stage, anna, anna.private, "I’m back")
    await stage.advance(29 * 60)
    await stage.advance(0)  # a heartbeat

    await stage.restart(down_for=HOUR)
    await stage.advance(25 * 60)

    await tap(stage, anna, anna.private, "I’m back")
    assert "the game goes on" in (await tap(stage, bela, bela.private, "I’m back")).text


async def test_a_lobby_of_before_a_long_outage_deals_nobody_into_a_rated_game(stage):
    users = stage.people(2)
    group = stage.group(users)
    await play.open_table(stage, users, group)

    await stage.restart(down_for=6 * HOUR)

    assert "the lobby has closed" in stage.last(users[0], group).text
    assert play.match_of(stage, users[1]) is None


async def test_the_board_of_an_adjourned_game_calls_its_players_and_a_move_counts_as_back(stage):
    users = stage.people(2)
    group = stage.group(users)
    old_board = await play.deal(stage, users, group, "hungarian")
    mover = play.mover(stage, users, group)
    (other,) = (user for user in users if user is not mover)

    await stage.restart(down_for=HOUR)

    board = stage.find(mover, group, "I’m back")
    assert old_board.deleted
    assert all(f"tg://user?id={user.id}" in board.html for user in users)
    await stage.press(mover, play.panel_of(stage, mover, group), "Draw")
    await stage.press(other, board, "I’m back")
    assert "adjourned" not in stage.find(mover, group, "My hand").text


async def adjourned_tournament(stage, system):
    organiser, *others = users = stage.people(4, started=True)
    group = stage.group(users)
    await stage.say(organiser, organiser.private, "/start")
    await stage.say(organiser, group, f"/tournament now {system}")
    for user in others:
        await enter(stage, user, group, "Ready")
    await stage.advance(185)
    await stage.restart(down_for=HOUR)
    assert "goes on with those who are back" in play.panel_of(stage, organiser).text
    return users


@pytest.mark.parametrize("system", ["duels", "swiss"])
async def test_a_tournament_waits_for_its_players_and_goes_on_with_those_who_came_back(
    stage, system
):
    users = await adjourned_tournament(stage, system)
    back = [user for user in users if play.match_of(stage, user).seats[1].person.name == user.name]

    for user in back:
        await tap(stage, user, user.private, "I’m back")
    await stage.advance(30 * 60 + 25)

    final = play.match_of(stage, back[0])
    assert {seat.person.name for seat in final.seats} == {user.name for user in back}


async def test_nobody_wins_a_round_by_staying_away_from_an_adjourned_game(stage):
    users = await adjourned_tournament(stage, "swiss")

    await stage.advance(30 * 60 + 25)

    for user in users:
        assert "You were not back within half an hour" in texts(stage, user)
        assert "You win this round" not in texts(stage, user)
    assert stage.read(reloading.open_ids) == []
