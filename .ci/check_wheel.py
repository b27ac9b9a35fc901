"""Run by the Python of an environment that has only the built wheel, with the checkout's path."""

import asyncio
import json
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import tgbot
from ladder import migrations
from ladder.matches import queries
from ladder.matches.models import Status
from ladder.storage.database import Database
from tgbot.language import CODES, speak
from tgbot.pictures.lettering import font

PATIENCE_SECONDS = 120
fetch = build_opener(ProxyHandler({})).open


def check_contents(checkout):
    installed = Path(tgbot.__file__).parents[1]
    assert not installed.is_relative_to(checkout), "this is the checkout, not the wheel"
    left_out = [
        file.relative_to(checkout)
        for package in ("core", "ladder", "tgbot")
        for file in (checkout / package).rglob("*.*")
        if file.suffix != ".pyc" and not (installed / file.relative_to(checkout)).exists()
    ]
    assert not left_out, f"not in the wheel: {left_out}"
    assert font(20).getlength("Makaó") > 0
    assert len({speak(code).say("What I can do") for code in CODES}) == len(CODES)


def check_sandbox(folder):
    """The real process, on real time."""
    command = [Path(sys.executable).with_name("makao"), "sandbox", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as sandbox:
        watchdog = threading.Timer(PATIENCE_SECONDS, sandbox.kill)
        watchdog.start()
        try:
            # It prints its address only once it has migrated its database and has logged in.
            [address] = [word for word in sandbox.stdout.readline().split() if "://" in word]
            assert "Makaó" in fetch(address).read().decode()
            wait_for_a_turn(address)
            check_live_table(address)
        finally:
            sandbox.send_signal(signal.SIGTERM)
            sandbox.wait()
            watchdog.cancel()
    assert sandbox.returncode == 0


def wait_for_a_turn(address):
    """The watchdog ends a wait that is too long."""
    state = json.load(fetch(f"{address}/page/state"))
    user = state["users"][0]["id"]
    fetch(f"{address}/page/say", json.dumps({"user": user, "chat": user, "text": "/play"}).encode())
    while not any("Your turn" in each["text"] for each in state["chats"][str(user)]["messages"]):
        state = json.load(fetch(f"{address}/page/state?after={state['revision']}"))


def check_live_table(address):
    """The menu button leads to the page, and every file that the page names is there."""
    state = json.load(fetch(f"{address}/page/state"))
    while "web_app" not in state["menuButton"]:
        state = json.load(fetch(f"{address}/page/state?after={state['revision']}"))
    url = state["menuButton"]["web_app"]["url"]
    names = re.findall(r'(?:src|href)="([^"]+)"', fetch(url).read().decode())
    assert names
    for name in names:
        assert fetch(urljoin(url, name)).read()


async def play_whole_games(folder):
    """By the buttons, on the tests' clock: two people in a group, and one against `hard`."""
    from tests.harness import play
    from tests.harness.stage import Stage

    url = f"sqlite:///{folder}/makao.db"
    migrations.upgrade(database := Database(url))
    database.close()
    async with Stage(url) as stage:
        anna, _ = users = stage.people(2, started=True)
        group = stage.group(users)
        await play.deal(stage, users, group)
        await play.play_out(stage, users, group)
        await stage.say(anna, anna.private, "/play hard")
        await play.play_out(stage, [anna])
        for match_id in (1, 2):
            match = stage.read(queries.view, match_id)
            assert match.status is Status.FINISHED
            print(f"Played a {match.kind} game of {match.turn} turns.")


# The computers' processes import this file again.
if __name__ == "__main__":
    check_contents(Path(sys.argv[1]))
    sys.path.append(sys.argv[1])  # last, so that only the tests' harness comes from there
    with TemporaryDirectory() as scratch:
        check_sandbox(scratch)
        asyncio.run(play_whole_games(scratch))
    print(f"The wheel works on Python {sys.version.split()[0]}.")
