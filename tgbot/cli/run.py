"""Running the bot, against Telegram or against the sandbox."""

import asyncio
import logging
from pathlib import Path
from typing import Annotated

import typer

from tgbot.cli.refusal import refuse

_SANDBOX_PORT = 8642


def run() -> None:
    from tgbot.settings import SetupError, load_settings

    try:
        settings = load_settings()
        settings.require_token()
        from tgbot.logs import set_up_logging
        from tgbot.serving import serve

        set_up_logging(settings)
        asyncio.run(serve(settings))
    except SetupError as error:
        refuse(error)


def sandbox(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = (
        _SANDBOX_PORT
    ),
    database: Annotated[Path, typer.Option(help="The sandbox's own SQLite file.")] = Path(
        "makao-sandbox.db"
    ),
) -> None:
    """Play in the browser against a local stand-in for Telegram. Needs no token."""
    from tgbot.settings import SetupError

    try:
        asyncio.run(_serve_sandbox(port, database))
    except SetupError as error:
        refuse(error)


async def _serve_sandbox(port: int, database: Path) -> None:
    from tgbot.logs import set_up_logging
    from tgbot.sandbox import Server, demo_world
    from tgbot.serving import serve
    from tgbot.settings import Settings, SetupError, load_settings

    telegram = demo_world()
    server = Server(telegram, port=port)
    try:
        await server.start()
    except OSError as error:
        raise SetupError(f"Port {port} cannot be used ({error.strerror}). Try --port 0.") from None
    try:
        # Of the real bot's settings only the clock may apply: never its token or its database.
        defaults = {name: field.default for name, field in Settings.model_fields.items()}
        del defaults["turn_seconds"]
        own = {
            "token": telegram.token,
            "api_url": server.url,
            "database_url": f"sqlite:///{database}",
            "ephemeral": "free",
            "owners": [next(iter(telegram.users))],
        }
        settings = load_settings(**defaults | own)
        set_up_logging(settings, logging.WARNING)
        await serve(settings, lambda: typer.echo(f"Play at {server.url}  (Ctrl-C stops)"))
    finally:
        await server.stop()
