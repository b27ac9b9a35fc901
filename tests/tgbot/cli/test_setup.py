import asyncio
import re
import shlex
import shutil
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ladder.backups import kept
from tests.harness.process import Makao, eventually
from tests.harness.stage import has_button
from tests.harness.terminal import Terminal
from tgbot.app import make_bot
from tgbot.cli import app
from tgbot.cli.token_prompt import token_in
from tgbot.runtime.settings import Settings, load_settings
from tgbot.sandbox import Quirks, Server, Telegram

ROOT, BIN = Path(__file__).parents[3], Path(sys.executable).parent
SETUP = f"{shlex.quote(str(BIN / 'makao'))} setup"
SECRET = "AAHdq-The_Secret-Part"
TOKEN = f"7000000001:{SECRET}"
FROM_BOTFATHER = (
    "BotFather, [31.12.2026 18:20]\nDone! Congratulations on your new bot. You will find it at "
    "t.me/makao2_bot. You can now add a description, see /help for a list of commands.\n\n"
    f"Use this token to access the HTTP API:\n{TOKEN}\nKeep your token secure.\n\n"
    "For a description of the Bot API, see this page: https://core.telegram.org/bots/api"
)
CLAIM = r"https://t\.me/\w+\?start=owner-\w{32}"


@pytest.fixture
async def telegram():
    telegram = Telegram(time.time, TOKEN, quirks=Quirks(ephemeral="ignored"))
    async with Server(telegram) as server:
        telegram.url = server.url
        yield telegram


@pytest.fixture
def setup(telegram, tmp_path, monkeypatch):
    """Runs it with no terminal."""
    monkeypatch.chdir(tmp_path)

    async def run(*arguments, piped="", **settings):
        own = {"api_url": telegram.url, "token": None, "database_url": None} | settings
        env = {f"MAKAO_{name.upper()}": value for name, value in own.items()}
        result = await asyncio.to_thread(
            CliRunner().invoke, app, ["setup", *arguments], piped, env, catch_exceptions=False
        )
        assert SECRET not in result.output
        return result

    return run


def mode_of(file):
    return file.stat().st_mode & 0o777


def has_heard(user, words):
    return any(words in message.text for message in user.private.messages.values())


def installed_checkout(folder):
    """As `make` leaves it after installing, with the packages of these tests."""
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    (folder / ".venv/bin").mkdir(parents=True)
    (folder / ".venv/bin/pip").touch()
    (folder / ".venv/bin/makao").symlink_to(BIN / "makao")
    (folder / ".venv/.installed").touch()


async def test_following_the_readme_gives_a_running_bot_with_an_owner_and_a_backup(
    tmp_path, telegram
):
    readme = (ROOT / "README.md").read_text()
    first, second = re.search(r"## Run it.*?```sh\n(.*?)```", readme, re.DOTALL)[1].splitlines()
    installed_checkout(tmp_path)
    anna = telegram.add_user("Anna")
    async with Terminal(tmp_path, first, api_url=telegram.url) as setting_up:
        await setting_up.answer("stays hidden", FROM_BOTFATHER)
        telegram.follow(anna, await setting_up.shows(CLAIM))
        await setting_up.answer("Make it now", "n\n")
        assert await setting_up.ended() == 0
        assert setting_up.echoes
    assert setting_up.screen.endswith("Start the bot with: make run\n")
    assert SECRET not in setting_up.screen
    assert (tmp_path / ".env").read_text() == f"MAKAO_TOKEN={TOKEN}\n"
    assert mode_of(tmp_path / ".env") == mode_of(tmp_path / "makao.db") == 0o600

    async with Terminal(tmp_path, second, api_url=telegram.url) as running:
        await running.shows("Running as @")
        await eventually(lambda: has_heard(anna, "You are now an owner"))
        await running.shows("Made and verified the backup")
        doctor = await Makao(tmp_path, "doctor", api_url=telegram.url).run()
        again = await Makao(tmp_path, "setup", api_url=telegram.url).run()
    assert len(kept.copies(tmp_path / "makao.db")) == 1
    assert (doctor.exit_code, "Owners of the bot: 1." in doctor.output) == (0, True)
    assert "Its owners: Anna." in again.output
    assert not re.search(CLAIM, again.output)


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {TOKEN}\t\r\n",
        f'"{TOKEN}"',
        f"„{TOKEN}”.",
        f"bot{TOKEN}",
        f"MAKAO_TOKEN='{TOKEN}'",
        f"https://api.telegram.org/bot{TOKEN.replace(':', '%3A')}/getMe",
        TOKEN.replace(":", " : "),
        f"\ufeff{TOKEN[:15]}\u200b{TOKEN[15:]}\u00a0",
        f"\x1b[200~{TOKEN}\x1b[201~",
        f"Here is the token for bot Makao @makao2: {TOKEN}",
        f"7000000001:The-Revoked-One was replaced with {TOKEN}",
        FROM_BOTFATHER,
    ],
)
def test_the_token_is_found_in_whatever_is_pasted(pasted):
    assert token_in(pasted) == TOKEN


async def test_a_wrong_paste_is_asked_for_again_and_ctrl_c_leaves_nothing(tmp_path, telegram):
    async with Terminal(tmp_path, SETUP, api_url=telegram.url) as terminal:
        await terminal.answer("stays hidden", "@makao_bot\n")
        await terminal.answer("no token in that.*\n.*hidden", f"{TOKEN[:-2]}\n")
        await terminal.shows("does not know that token.*\n.*hidden")
        terminal.press_ctrl_c()
        assert await terminal.ended() == 130
        assert terminal.echoes
    assert SECRET[:-2] not in terminal.screen
    assert not list(tmp_path.iterdir())


async def test_the_trial_finds_its_group_and_its_result_can_be_saved(tmp_path, telegram):
    anna = telegram.add_user("Anna")
    group = telegram.add_group("Test", [anna], bot=None)
    async with Terminal(tmp_path, SETUP, api_url=telegram.url) as terminal:
        await terminal.answer("stays hidden", f"The last line has no line break:\n{TOKEN}")
        await terminal.answer("Make it now", "\n")
        telegram.follow_to_group(anna, await terminal.shows(r"\S+startgroup=\S+(?=\n)"), group)
        await terminal.shows("Start the trial")
        [message] = (each for each in group.messages.values() if has_button(each, "Start"))
        telegram.press(anna, message, "Start the trial")
        await terminal.answer("in private chats instead", "y\n")
        assert await terminal.ended() == 0
    assert "FAIL The server showed an ephemeral message to everyone" in terminal.screen
    assert (tmp_path / ".env").read_text() == f"MAKAO_TOKEN={TOKEN}\nMAKAO_EPHEMERAL=off\n"


async def test_ctrl_c_skips_the_trial_during_which_no_bot_can_start(tmp_path, telegram):
    settings = {"api_url": telegram.url, "token": TOKEN}
    async with Terminal(tmp_path, SETUP, **settings) as terminal:
        await terminal.answer("Make it now", "y\n")
        await terminal.shows("Ctrl-C skips")
        assert (await Makao(tmp_path, **settings).run()).exit_code == 2
        terminal.press_ctrl_c()
        assert await terminal.ended() == 0
    assert "The trial was interrupted" in terminal.screen
    assert "All is set" in terminal.screen


async def test_beside_a_running_bot_a_lost_owner_is_replaced(
    setup, telegram, tmp_path, database_url
):
    anna, bela = telegram.add_user("Anna"), telegram.add_user("Béla")
    settings = {"token": TOKEN, "database_url": database_url}
    async with Makao(tmp_path, api_url=telegram.url, **settings) as makao:
        await makao.says("Running as")
        for user, arguments in ((anna, ()), (bela, ("--owner", "replace"))):
            result = await setup(*arguments, **settings)
            telegram.follow(user, re.search(CLAIM, result.output)[0])
            await eventually(lambda user=user: has_heard(user, "You are now an owner"))
        assert "Its owners: Béla." in (await setup(**settings)).output
    assert "needs a stopped bot" in result.output
    assert "ERROR" not in makao.output
    assert not (tmp_path / ".env").exists()


async def test_another_programs_webhook_is_warned_of_and_left_alone(setup, telegram):
    async with make_bot(Settings(_env_file=None, token=TOKEN, api_url=telegram.url)) as bot:
        await bot.set_webhook(f"{telegram.url}/elsewhere")
    telegram.calls.clear()
    assert "Warning: A webhook" in (await setup(piped=TOKEN)).output
    assert {call.method for call in telegram.calls} == {"getMe", "getWebhookInfo"}


@pytest.mark.parametrize(
    "before",
    [
        "# Béla's bot\nMAKAO_TURN_SECONDS=30",
        "\ufeffMAKAO_TOKEN=\r\n# Béla's bot\r\nMAKAO_TURN_SECONDS=30\r\n",
        "# Béla's bot\nexport makao_token = 'put it here'\nMAKAO_TURN_SECONDS=30\n",
        "MAKAO_TOKEN=1:revoked\n# Béla's bot\nMAKAO_TURN_SECONDS=30\nmakao_token=2:too\n",
    ],
)
async def test_an_existing_file_keeps_its_other_lines_and_becomes_private(setup, tmp_path, before):
    file = tmp_path / ".env"
    file.write_bytes(before.encode())
    file.chmod(0o644)
    assert (await setup(piped=FROM_BOTFATHER)).exit_code == 0
    assert (load_settings().require_token(), mode_of(file)) == (TOKEN, 0o600)
    others = [line for line in file.read_text().splitlines() if TOKEN not in line]
    assert others == ["# Béla's bot", "MAKAO_TURN_SECONDS=30"]


async def test_a_token_that_works_is_not_asked_for_again(setup, tmp_path):
    file = tmp_path / ".env"
    file.write_text(written := f'MAKAO_TOKEN = "{TOKEN}" # mine\n')
    file.chmod(0o644)
    assert re.search(CLAIM, (await setup()).output)
    assert (file.read_text(), mode_of(file)) == (written, 0o600)


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({}, "Run this in a terminal, pipe one in, or set MAKAO_TOKEN"),
        ({"piped": "1:not-the-one"}, "does not know that token"),
        ({"token": "1:not-the-one", "piped": TOKEN}, "MAKAO_TOKEN of the environment"),
        ({"turn_seconds": "soon", "piped": TOKEN}, "MAKAO_TURN_SECONDS is wrong"),
    ],
)
async def test_what_stops_it_is_named_and_nothing_is_written(setup, tmp_path, details, words):
    result = await setup(**details)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert words in result.output


async def test_an_outage_is_not_blamed_on_the_token(setup, telegram, tmp_path):
    (tmp_path / ".env").write_text(f"MAKAO_TOKEN={TOKEN}\n")
    telegram.faults.outage = True
    result = await setup()
    assert result.exit_code == 2
    assert "does not answer" in result.output
