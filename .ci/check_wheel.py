"""Run by the Python of an environment that has only the built wheel, with the checkout's path."""

import signal
import subprocess
import sys
import threading
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import tgbot
from tgbot.language import CODES, speak
from tgbot.pictures.lettering import font

PATIENCE_SECONDS = 120
checkout, installed = Path(sys.argv[1]), Path(tgbot.__file__).parents[1]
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

# It prints its address only once it has migrated its database and the bot has logged in.
command = [Path(sys.executable).with_name("makao"), "sandbox", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as sandbox:
    watchdog = threading.Timer(PATIENCE_SECONDS, sandbox.kill)
    watchdog.start()
    try:
        assert sandbox.stdout
        [address] = [word for word in sandbox.stdout.readline().split() if "://" in word]
        with build_opener(ProxyHandler({})).open(address) as page:
            assert "Makaó" in page.read().decode()
    finally:
        sandbox.send_signal(signal.SIGTERM)
        sandbox.wait()
        watchdog.cancel()
assert sandbox.returncode == 0
print("The wheel works.")
