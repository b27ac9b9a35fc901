from datetime import UTC, datetime, timedelta
from pathlib import Path

from ladder.backups import daily, kept
from tgbot.doctor.finding import Finding, ill, well
from tgbot.runtime.settings import Settings

_LATE_AFTER = daily.INTERVAL + timedelta(hours=1)


def last_backup(settings: Settings, database: Path, *, is_running: bool) -> Finding:
    if not settings.backups:
        return well("MAKAO_BACKUPS is off, so no backups are made.")
    now = datetime.now(UTC)
    last = kept.last_daily(database, now)
    if last is None:
        return well("There is no backup yet. The bot makes the first a few seconds after a start.")
    text = f"The last backup is from {last.at:%Y-%m-%d at %H:%M} UTC, in {last.file.parent}."
    if is_running and now - last.at > _LATE_AFTER:
        return ill(f"{text} A new one is overdue: the bot's log says why.")
    return well(text)
