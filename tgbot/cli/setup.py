"""`makao setup`: from a token to a bot with an owner. Running it again does no harm."""

import asyncio
import os
import shutil
import sys
from datetime import UTC, datetime, timedelta
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

import typer

from tgbot.cli.doctor import run_trial
from tgbot.cli.refusal import refuse
from tgbot.cli.token_prompt import read_hidden, token_in

if TYPE_CHECKING:
    from tgbot.doctor.login import Login
    from tgbot.runtime.settings import Settings

_TOKEN = "MAKAO_TOKEN"


class NewOwner(StrEnum):
    ADD = auto()
    REPLACE = auto()


def setup(
    owner: Annotated[
        NewOwner | None,
        typer.Option(
            case_sensitive=False,
            help="Print a link although the bot has an owner. Whoever opens it joins those who "
            "have claimed the bot, or replaces them.",
        ),
    ] = None,
) -> None:
    """Ask for the token, save it in .env, and print a link that makes you the bot's owner."""
    from tgbot.doctor.checkup import check_token, check_webhook
    from tgbot.process.preparing import is_bot_running
    from tgbot.runtime.settings import SetupError

    try:
        settings, login = _saved_token() or _new_token()
        is_running = is_bot_running(settings)
        webhook = check_webhook(settings, login.webhook, is_running=is_running)
        for finding in (check_token(login.bot), webhook):
            if not finding.is_well:
                typer.echo(f"Warning: {finding.text}")
        _offer_claim(settings, login, owner, is_running=is_running)
        if is_running or login.webhook.url:
            typer.echo("\nThe trial in a test group needs a stopped bot and no webhook.")
            typer.echo(f"To make it then: {_makao()} doctor --trial")
        else:
            _offer_trial(settings)
    except SetupError as error:
        refuse(error)
    if not is_running:
        start = "make run" if "MAKELEVEL" in os.environ else _makao()
        typer.echo(f"\nAll is set. Start the bot with: {start}")


def _saved_token() -> "tuple[Settings, Login] | None":
    """None if there is none that works, and one in `.env` would be used."""
    from tgbot.doctor.login import UnknownTokenError, log_in
    from tgbot.process import env_file
    from tgbot.runtime.settings import SetupError, load_settings

    load_settings(token=None)  # any other wrong setting ends it here
    is_inherited = bool(os.environ.get(_TOKEN))
    try:
        settings = load_settings()
    except SetupError:
        if is_inherited:
            raise
        typer.echo(f"{_TOKEN} in .env does not look like a token.")
        return None
    if settings.token is None:
        return None
    try:
        login = asyncio.run(log_in(settings))
    except UnknownTokenError:
        if is_inherited:
            refuse(f"Telegram does not know the {_TOKEN} of the environment. Correct or unset it.")
        typer.echo("Telegram does not know the token in .env.")
        return None
    if not is_inherited:
        env_file.keep_private()
    source = "the environment, which is not saved," if is_inherited else ".env"
    typer.echo(f"The token in {source} is that of @{login.bot.username}.")
    return settings, login


def _new_token() -> "tuple[Settings, Login]":
    from tgbot.doctor.login import UnknownTokenError, log_in
    from tgbot.process import env_file
    from tgbot.process.preparing import is_bot_running
    from tgbot.runtime.settings import load_settings

    typer.echo("Send /newbot to https://t.me/BotFather, or /token if you have a bot already.")
    while True:
        try:
            token = token_in(read_hidden("Paste its answer or the token (it stays hidden): "))
        except EOFError:
            refuse(f"No token was saved. Run this in a terminal, pipe one in, or set {_TOKEN}.")
        if token is None:
            typer.echo("There is no token in that. One looks like 123456789:AAHdqTcv-CH1vGWJx.")
            continue
        settings = load_settings(token=token)
        try:
            login = asyncio.run(log_in(settings))
        except UnknownTokenError:
            typer.echo("Telegram does not know that token. Was all of it copied?")
            continue
        env_file.store(_TOKEN, token)
        typer.echo(f"That is @{login.bot.username}. Its token is in .env, which only you can read.")
        if is_bot_running(settings):
            typer.echo("The running bot has the old token until you restart it.")
        return settings, login


def _offer_claim(
    settings: "Settings", login: "Login", new_owner: NewOwner | None, *, is_running: bool
) -> None:
    from ladder import owners
    from tgbot.general.claiming import CLAIM_LINK
    from tgbot.language.text import tidy
    from tgbot.process.preparing import current_database
    from tgbot.routing.links import Links

    replaces = new_owner is NewOwner.REPLACE
    with current_database(settings) as database, database.write(lambda: datetime.now(UTC)) as tx:
        names = [tidy(each.name or "") for each in owners.everyone(tx.session, ())]
        names += ["those in MAKAO_OWNERS"] if settings.owners else []
        is_wanted = new_owner or not names
        secret = owners.open_claim(tx, replaces_owners=replaces) if is_wanted else None
    typer.echo(f"Its data is kept in {database.file or 'PostgreSQL'}.")
    if names:
        typer.echo(f"\nIts owners: {', '.join(names)}.")
    if secret is None:
        typer.echo(f"For one more:         {_makao()} setup --owner add")
        typer.echo(f"After a lost account: {_makao()} setup --owner replace")
        return
    role = "replace those who have claimed it" if replaces else "become the bot's owner"
    hours = owners.CLAIM_LIFE // timedelta(hours=1)
    typer.echo(f"\nTo {role}, open this link and tap Start:\n")
    typer.echo(f"    {Links(login.bot).private_chat(CLAIM_LINK, secret)}\n")
    typer.echo(f"It works once, within {hours} hours, for whoever has it.")
    if not is_running:
        typer.echo("You can tap now. The bot answers when it starts, if that is within a day.")


def _offer_trial(settings: "Settings") -> None:
    from tgbot.process import env_file

    typer.echo("\nA trial in a test group shows what works on Telegram, in about five minutes.")
    if not _agrees("Make it now?"):
        typer.echo(f"To make it later: {_makao()} doctor --trial")
        return
    advice = run_trial(settings, None).advice
    if advice is None:
        typer.echo(f"To try again: {_makao()} doctor --trial")
    elif advice.setting == "off" and settings.ephemeral != "off":
        is_ours = not (os.environ.get(_TOKEN) or os.environ.get("MAKAO_EPHEMERAL"))
        if is_ours and _agrees("Show players their hands in private chats instead?"):
            env_file.store("MAKAO_EPHEMERAL", "off")
            typer.echo("MAKAO_EPHEMERAL=off is saved in .env.")
    elif settings.ephemeral == "auto":
        typer.echo("You need not set anything: the bot also finds this out by itself.")


def _agrees(question: str) -> bool:
    """Without a terminal, or at Ctrl-C, the answer is no."""
    try:
        return sys.stdin.isatty() and typer.confirm(question, default=True)
    except typer.Abort:
        typer.echo()
        return False


def _makao() -> str:
    """How this command is called here. A checkout's is not on the path."""
    return "makao" if shutil.which("makao") else sys.argv[0]
