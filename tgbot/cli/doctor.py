import asyncio
from typing import TYPE_CHECKING, Annotated

import typer

from tgbot.cli.refusal import refuse

if TYPE_CHECKING:
    from tgbot.runtime.settings import Settings


def doctor(
    chat: Annotated[
        int | None,
        typer.Option(
            metavar="ID",
            help="Also try ephemeral messages in this test group. Stop the bot first.",
        ),
    ] = None,
) -> None:
    """Check the settings, the database, the token and the webhook, changing nothing."""
    from tgbot.runtime.settings import SetupError, load_settings

    try:
        settings = load_settings()
    except SetupError as error:
        refuse(error)
    if chat is not None and chat >= 0:
        refuse("A group's id is negative, as in --chat=-1001234567890.")
    if not asyncio.run(_examine(settings, chat)):
        raise typer.Exit(1)


async def _examine(settings: "Settings", chat_id: int | None) -> bool:
    from tgbot.doctor.checkup import check_up
    from tgbot.doctor.finding import Finding

    findings = []

    def report(finding: Finding) -> None:
        findings.append(finding)
        typer.echo(f"{'ok' if finding.is_well else 'FAIL':<5}{finding.text}")

    await check_up(settings, chat_id, report, lambda step: typer.echo(f"     {step}"))
    return all(finding.is_well for finding in findings)
