"""Running the bot, against Telegram or against the sandbox."""

import logging
from collections.abc import Callable, Coroutine
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tgbot.cli.refusal import refuse
from tgbot.process.stopping import StopSignal

if TYPE_CHECKING:
    from tgbot.sandbox import Server, Telegram

_SANDBOX_PORT = 8642


class Ephemeral(StrEnum):
    COUNTED = "counted"
    FREE = "free"
    OFF = "off"
    AUTO = "auto"


def run() -> None:
    _until_stopped(_serve_telegram)


def sandbox(
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            help="0 takes any free port.",
            show_default=f"{_SANDBOX_PORT} if it is free",
        ),
    ] = None,
    database: Annotated[Path, typer.Option(help="The sandbox's own SQLite file.")] = Path(
        "makao-sandbox.db"
    ),
    ephemeral: Annotated[
        Ephemeral,
        typer.Option(
            help="The bot's MAKAO_EPHEMERAL. The stand-in counts ephemeral calls toward a "
            "group's allowance unless this is free."
        ),
    ] = Ephemeral.AUTO,
    *,
    registered: Annotated[
        bool, typer.Option(help="Whether the live table is the bot's Main Mini App at @BotFather.")
    ] = True,
    forum: Annotated[bool, typer.Option(help="Whether the group has topics.")] = False,
) -> None:
    """Play in the browser against a local stand-in for Telegram. Needs no token."""
    _until_stopped(
        partial(_serve_sandbox, port, database, ephemeral, registered=registered, is_forum=forum)
    )


def _until_stopped(service: Callable[[StopSignal], Coroutine[Any, Any, bool]]) -> None:
    with StopSignal() as stop:  # first, because importing the rest takes a second
        from tgbot.process.event_loop import run_fast
        from tgbot.runtime.settings import SetupError

        try:
            ended_well = run_fast(service(stop))
        except SetupError as error:
            refuse(error)
    if not ended_well:
        raise typer.Exit(1)


async def _serve_telegram(stop: StopSignal) -> bool:
    from tgbot.process.logs import set_up_logging
    from tgbot.runtime.settings import load_settings

    settings = load_settings()
    settings.require_token()
    set_up_logging(settings)
    from tgbot.process.serving import serve

    return await serve(settings, stop)


async def _serve_sandbox(
    port: int | None,
    database: Path,
    ephemeral: Ephemeral,
    stop: StopSignal,
    *,
    registered: bool,
    is_forum: bool,
) -> bool:
    from tgbot.delivery.listening import free_endpoint
    from tgbot.process.logs import set_up_logging
    from tgbot.process.serving import serve
    from tgbot.runtime.settings import Settings, load_settings
    from tgbot.sandbox import demo_world

    telegram = demo_world(ephemeral_counted=ephemeral is not Ephemeral.FREE, is_forum=is_forum)
    server = await start_server(telegram, port)
    try:
        # Of the real bot's settings only the clock may apply: never its token or its database.
        defaults = {name: field.default for name, field in Settings.model_fields.items()}
        del defaults["turn_seconds"]
        live_table = free_endpoint()
        own = {
            "token": telegram.token,
            "api_url": server.url,
            "database_url": f"sqlite:///{database}",
            "ephemeral": ephemeral.value,
            "public_url": f"http://{live_table}",
            "public_listen": live_table,
            "sandbox_url": server.url,
            "metrics_listen": "off",
            "backups": False,  # its people are made up, and its file is there to be thrown away
            "owners": [next(user.id for user in telegram.users.values() if not user.is_bot)],
        }
        settings = load_settings(**defaults | own)
        telegram.main_web_app = settings.public_url if registered else None
        set_up_logging(settings, logging.WARNING)
        return await serve(
            settings, stop, lambda: typer.echo(f"Play at {server.url}  (Ctrl-C stops)")
        )
    finally:
        await server.stop()


async def start_server(telegram: "Telegram", port: int | None) -> "Server":
    """Only a port that nobody asked for gives way to a free one."""
    from tgbot.runtime.settings import SetupError
    from tgbot.sandbox import Server

    for candidate in (_SANDBOX_PORT, 0) if port is None else (port,):
        server = Server(telegram, port=candidate)
        try:
            await server.start()
        except OSError as error:
            problem = f"Port {candidate} cannot be used ({error.strerror}). Try --port 0."
        else:
            return server
    raise SetupError(problem)
