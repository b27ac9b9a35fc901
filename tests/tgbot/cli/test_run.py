"""Real processes, real signals and the real scheduler."""

import signal
import time
from contextlib import closing
from random import Random

import aiohttp
import pytest

from ladder.matches import queries
from ladder.storage.database import Database
from tests.harness.play import is_on_turn, next_tap
from tests.harness.process import Makao, eventually
from tests.harness.stage import PLENTY, has_button
from tgbot.app import App
from tgbot.runtime.settings import Settings, SetupError
from tgbot.sandbox import Allowances, ApiError, Server, Telegram


@pytest.fixture
async def telegram():
    telegram = Telegram(time.time, "12:The-Secret_Part", allowances=Allowances(PLENTY, PLENTY))
    async with Server(telegram) as server:
        telegram.url = server.url
        yield telegram


def secret_of(telegram):
    return telegram.token.partition(":")[2].lower()


def showing(chat, label, receiver=None):
    found = [m for m in chat.messages.values() if has_button(m, label) and m.receiver is receiver]
    return found[-1] if found else None


async def pressed(telegram, user, message, button):
    press = telegram.press(user, message, button)
    await eventually(lambda: press.answered_at)


def stored_match(database_url):
    with closing(Database(database_url)) as database, database.read() as session:
        return queries.view(session, 1)


async def test_without_a_token_it_points_to_the_sandbox(tmp_path):
    makao = await Makao(tmp_path).run()
    assert makao.exit_code == 2
    assert makao.lines == [
        "makao: MAKAO_TOKEN is not set. Run makao setup, or without one: makao sandbox"
    ]
    assert not list(tmp_path.iterdir())


async def test_a_wrong_setting_is_named_in_one_line(tmp_path):
    (tmp_path / ".env").write_text("MAKAO_TOKEN=1:abc\nMAKAO_TURN_SECONDS=soon\n")
    makao = await Makao(tmp_path).run()
    assert makao.exit_code == 2
    [line] = makao.lines
    assert line.startswith("makao: MAKAO_TURN_SECONDS is wrong")


async def test_a_token_that_telegram_does_not_know_is_named_and_not_shown(tmp_path, telegram):
    settings = {"token": "12:not-the-one", "api_url": telegram.url, "metrics_listen": 0}
    makao = await Makao(tmp_path, **settings).run()
    assert makao.exit_code == 2
    assert makao.lines == ["makao: MAKAO_TOKEN is wrong: Telegram does not know it."]


async def test_telegrams_own_404_may_be_the_address_or_the_token(telegram, database):
    telegram.faults.fail_next("getMe", error=ApiError(404, "Not Found"))
    app = App(Settings(_env_file=None, token=telegram.token, api_url=telegram.url), database)
    with pytest.raises(SetupError, match=r"^MAKAO_API_URL or MAKAO_TOKEN is wrong"):
        await app.start()
    await app.stop(drain_seconds=0)


async def test_sigterm_ends_a_start_that_still_waits_for_telegram(tmp_path, telegram, database_url):
    telegram.faults.outage = True
    settings = {"token": telegram.token, "api_url": telegram.url, "database_url": database_url}
    async with Makao(tmp_path, **settings) as makao:
        await eventually(lambda: telegram.calls)
        assert await makao.stop() == 0
    assert [line.partition(": ")[2] for line in makao.lines] == ["Stopped"]


async def test_a_killed_bot_goes_on_from_the_last_answered_move_with_a_fresh_clock(
    tmp_path, telegram, database_url
):
    anna, bela = users = [telegram.add_user(name) for name in ("Anna", "Béla")]
    group, other = (telegram.add_group(title, users) for title in ("Ours", "Not listed"))
    (tmp_path / ".env").write_text(
        f"MAKAO_TOKEN={telegram.token}\nMAKAO_API_URL={telegram.url}\n"
        f"export MAKAO_DATABASE_URL='{database_url}'\nMAKAO_ALLOWED_CHATS={group.id}, -7\n"
        f"MAKAO_TURN_SECONDS=500\nMAKAO_GROUP_CALLS_PER_MINUTE={PLENTY}\n"
    )

    def turn():
        panels = ((user, showing(group, "Resign", user)) for user in users)
        return next(((user, panel) for user, panel in panels if is_on_turn(panel)), None)

    async def move():
        before, rng = stored_match(database_url).turn, Random(0)
        for _ in range(50):
            user, panel = await eventually(turn)
            await pressed(telegram, user, panel, next_tap(panel, rng))
            if (match := stored_match(database_url)).turn > before:
                return match
        raise AssertionError("no move was stored")

    async with Makao(tmp_path) as first:
        telegram.say(anna, other, "/play")
        telegram.say(anna, group, "/play")
        lobby = await eventually(lambda: showing(group, "Join"))
        await pressed(telegram, bela, lobby, "Join")
        await pressed(telegram, anna, lobby, "Start")
        board = await eventually(lambda: showing(group, "My hand"))
        for user in users:
            await pressed(telegram, user, board, "My hand")
        answered = await move()

        second = await Makao(tmp_path).run()
        assert second.exit_code == 2
        [line] = second.lines
        assert "Another bot is running on this database" in line
        assert await first.stop(signal.SIGKILL) == -signal.SIGKILL

    killed_at = time.time()
    async with Makao(tmp_path) as again:
        await again.says("Running as")
        resumed = stored_match(database_url)
        assert (resumed.turn, resumed.game) == (answered.turn, answered.game)
        assert resumed.deadline.timestamp() > killed_at + 500
        await move()
        assert await again.stop() == 0
    assert "does not serve" in list(other.messages.values())[-1].text
    assert "Traceback" not in first.output + again.output


async def test_the_scheduler_times_a_player_out_and_no_log_shows_the_token(
    tmp_path, telegram, database_url
):
    anna = telegram.add_user("Anna")
    settings = {"token": telegram.token, "api_url": telegram.url, "database_url": database_url}
    settings |= {"turn_seconds": 0.3, "private_calls_per_minute": PLENTY, "metrics_listen": 0}
    proxy_page = ApiError(502, f"Error: no route to /bot{telegram.token}/getUpdates")
    telegram.faults.fail_next("getUpdates", error=proxy_page)
    async with Makao(tmp_path, **settings) as makao:
        address = (await makao.says("/metrics at")).rpartition(" ")[2]
        telegram.say(anna, anna.private, "/play")
        await eventually(lambda: showing(anna.private, "Start") or showing(anna.private, "Resign"))
        if lobby := showing(anna.private, "Start"):
            await pressed(telegram, anna, lobby, "Start")
        await eventually(lambda: stored_match(database_url).is_over)
        async with aiohttp.request("GET", f"{address}/metrics") as response:
            metrics = await response.text()
        assert await makao.stop(signal.SIGINT) == 0
    assert any(seat.timeouts for seat in stored_match(database_url).seats)
    readings = dict(line.split(" ") for line in metrics.splitlines() if line.startswith("makao_"))
    assert float(readings["makao_timer_lateness_seconds_count"]) >= 3
    assert "<token>" in makao.output
    assert secret_of(telegram) not in makao.output.lower() + metrics
