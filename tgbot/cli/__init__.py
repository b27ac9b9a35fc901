"""The `makao` command. Each command imports what it needs itself, so that all start fast."""

import atexit
import gc
import io
import sys

import typer

from tgbot.cli import ladder
from tgbot.cli.backup import backup
from tgbot.cli.copy import copy
from tgbot.cli.doctor import doctor
from tgbot.cli.puzzle import puzzle
from tgbot.cli.replay import replay
from tgbot.cli.restore import restore
from tgbot.cli.review import review
from tgbot.cli.run import run, sandbox
from tgbot.cli.schedule import schedule
from tgbot.cli.setup import setup
from tgbot.cli.simulate import simulate

# A traceback's locals would show the token.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def makao(context: typer.Context) -> None:
    """Makaó for Telegram. Without a command, runs the bot."""
    if context.invoked_subcommand is None:
        run()


for command in (
    setup,
    sandbox,
    doctor,
    backup,
    restore,
    copy,
    replay,
    review,
    puzzle,
    simulate,
    schedule,
):
    app.command()(command)
app.add_typer(ladder.app, name="ladder")


def main() -> None:
    atexit.register(gc.freeze)  # or a last collection would hold every exit up for half a second
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a narrow code page must not stop it at a name
    app(prog_name="makao")
