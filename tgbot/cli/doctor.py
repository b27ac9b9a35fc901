import asyncio
from typing import TYPE_CHECKING, Annotated

import typer

from tgbot.cli.refusal import refuse

if TYPE_CHECKING:
    from tgbot.doctor.report import TrialReport
    from tgbot.runtime.settings import Settings


def doctor(
    *,
    trial: Annotated[
        bool,
        typer.Option(
            "--trial",
            help="Also try what works in a test group, which you pick by a link. "
            "Stop the bot first.",
        ),
    ] = False,
    chat: Annotated[
        int | None, typer.Option(metavar="ID", help="Make the trial in the group with this id.")
    ] = None,
) -> None:
    """Check the settings, the database, the token and the webhook, changing nothing."""
    from tgbot.doctor.checkup import check_up
    from tgbot.doctor.finding import Finding
    from tgbot.runtime.settings import SetupError, load_settings

    findings = []

    def show(finding: Finding) -> None:
        findings.append(finding)
        typer.echo(finding)

    try:
        settings = load_settings()
        if chat is not None and chat >= 0:
            refuse("A group's id is negative, as in --chat=-1001234567890.")
        is_logged_in = asyncio.run(check_up(settings, show))
        if is_logged_in and (trial or chat):
            findings += run_trial(settings, chat).findings
    except SetupError as error:
        refuse(error)
    if not all(finding.is_well for finding in findings):
        raise typer.Exit(1)


def run_trial(settings: "Settings", chat_id: int | None) -> "TrialReport":
    """Leads the operator through it, and prints its report even after Ctrl-C."""
    from tgbot.doctor.finding import ill
    from tgbot.doctor.group_trial import try_in_group
    from tgbot.doctor.report import TrialReport
    from tgbot.runtime.clock import Clock

    report = TrialReport(settings)
    try:
        asyncio.run(try_in_group(report, chat_id, Clock(), lambda step: typer.echo(f"     {step}")))
    except KeyboardInterrupt:
        report.findings.append(ill("The trial was interrupted."))
    typer.echo("\nThis can be pasted into a bug report. It holds no token, names or ids.\n")
    typer.echo("\n".join(["```", *report.lines(), "```", ""]))
    return report
