from datetime import UTC, datetime, timedelta
from pathlib import Path

from ladder import troubles
from ladder.backups import daily, kept
from ladder.storage.database import Database
from tgbot.doctor.finding import Finding, ill, well
from tgbot.runtime.settings import Settings

_LATE_AFTER = daily.INTERVAL + timedelta(hours=1)


def backup_failure(database: Database) -> str | None:
    with database.read() as session:
        standing = troubles.standing(session)
    return next((each.detail for each in standing if each.cause is troubles.Cause.BACKUP), None)


def last_backup(
    settings: Settings, database: Path, failure: str | None, *, is_running: bool
) -> Finding:
    if not settings.backups:
        return well("MAKAO_BACKUPS is off, so no backups are made.")
    now = datetime.now(UTC)
    if last := kept.last_daily(database, now):
        text = f"The last backup is from {last.at:%Y-%m-%d at %H:%M} UTC, in {last.file.parent}."
    else:
        text = "There is no backup yet."
    if failure:
        return ill(f"{text} The latest try failed. {failure}")
    if last and is_running and now - last.at > _LATE_AFTER:
        return ill(f"{text} A new one is overdue: see the bot's log.")
    return well(text if last else f"{text} The first is made a few seconds after the start.")
