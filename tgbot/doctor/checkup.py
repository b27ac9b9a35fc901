"""Checks that only read, so they are safe beside a running bot."""

import os
from collections.abc import Callable, Iterator

from telegram import Bot, WebhookInfo
from telegram.error import TelegramError

from ladder import findings, migrations, owners, roster, shards
from ladder.roster import Badge
from ladder.storage import lock
from ladder.storage.database import Database
from tgbot.app import login_problem, make_bot
from tgbot.delivery.inline_mode import HOW_TO_TURN_ON
from tgbot.doctor.backups import backup_failure, last_backup
from tgbot.doctor.damage import unreadable_rows
from tgbot.doctor.finding import Finding, ill, well
from tgbot.doctor.live_table import check_live_table
from tgbot.process.storage import NoDatabaseError, existing_database
from tgbot.runtime.settings import Settings, SetupError

Report = Callable[[Finding], object]


async def check_up(settings: Settings, report: Report) -> bool:
    """Returns whether Telegram takes the token."""
    is_running = _check_database(settings, report)
    try:
        bot = make_bot(settings)
    except SetupError as error:
        report(ill(error))
        return False
    try:
        await bot.initialize()
        report(check_token(bot))
        report(check_inline_mode(bot))
        webhook = await bot.get_webhook_info()
        report(check_webhook(settings, webhook, is_running=is_running))
        async for finding in check_live_table(settings, bot, is_running=is_running):
            report(finding)
    except TelegramError as error:
        report(ill(login_problem(error)))
        return False
    finally:
        await bot.shutdown()
    return True


def _check_database(settings: Settings, report: Report) -> bool:
    """Returns whether a bot is running on it."""
    try:
        with existing_database(settings, read_only=True) as database:
            found = migrations.revisions(database)
            is_running = lock.is_taken(database)
            report(_database(database, is_running=is_running))
            report(_schema(database, found))
            if database.file:
                failure = backup_failure(database) if found.is_current else None
                report(last_backup(settings, database.file, failure, is_running=is_running))
            for finding in _workers(settings, database, is_running=is_running):
                report(finding)
            if found.is_current:
                report(_ephemeral(settings, database))
                report(_owners(settings, database))
                for row in unreadable_rows(settings, database):
                    report(ill(row))
            return is_running
    except NoDatabaseError as absence:
        if os.access(absence.file.parent, os.W_OK):
            report(well(f"There is no database yet. The first start creates {absence.file}."))
        else:
            report(ill(f"The database cannot be created: {absence.file.parent} is read-only."))
    except SetupError as error:
        report(ill(error))
    return False


def _database(database: Database, *, is_running: bool) -> Finding:
    file = database.file
    if file and not (os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)):
        return ill(f"This user may not write to {file}, or to its folder.")
    name = file or f"{database.engine.url.database} on PostgreSQL"
    return well(f"The database {name} answers. {'A' if is_running else 'No'} bot runs on it.")


def _workers(settings: Settings, database: Database, *, is_running: bool) -> Iterator[Finding]:
    with database.read() as session:
        workers = roster.workers(session)
    for worker in workers:
        lead = ", and leads" if worker.has(Badge.LEADER) else ""
        holding = f"Worker “{worker.name}” has {len(worker.shards)} of {shards.COUNT} shards{lead}"
        silence = f"but has been silent for {worker.silent_seconds:.0f} s"
        yield well(f"{holding}.") if worker.answers else ill(f"{holding}, {silence}.")
    if workers and (free := shards.COUNT - sum(len(worker.shards) for worker in workers)):
        yield ill(f"{free} shards have no worker. That should last a moment only.")
    is_cluster = lock.is_shared(database)
    if is_cluster and not workers:
        yield well("The first worker is still starting.")
    if is_running and settings.cluster != is_cluster:
        theirs, ours = ("on", "off") if is_cluster else ("off", "on")
        yield ill(f"The running bot has MAKAO_CLUSTER={theirs}, so one with {ours} is refused.")


def _schema(database: Database, found: migrations.Revisions) -> Finding:
    if found.is_current:
        return well(f"Its schema is up to date, at revision {found.newest}.")
    now = f"is at revision {found.stored}" if found.stored else "is empty"
    if not _may_create_tables(database):
        return ill(f"Its schema {now}, and this user may not create tables. Make it the owner.")
    return well(f"Its schema {now}. The next start upgrades it to revision {found.newest}.")


def _ephemeral(settings: Settings, database: Database) -> Finding:
    with database.read() as session:
        found = findings.latest(session)
    setting = f"MAKAO_EPHEMERAL is {settings.ephemeral}"
    if found is None:
        so_far = ": no trial has been made yet, so ephemeral calls are taken to count"
        return well(f"{setting}{so_far if settings.ephemeral == 'auto' else ''}.")
    verdict = "be free" if found.name == findings.FREE else "count"
    text = f"ephemeral calls were found to {verdict} on {found.at:%Y-%m-%d at %H:%M} UTC"
    if settings.ephemeral == "free" and found.name != findings.FREE:
        return well(f"{setting}, but {text}. If groups meet 429s, set it to auto.")
    return well(f"{setting}, and {text}.")


def _owners(settings: Settings, database: Database) -> Finding:
    with database.read() as session:
        known = {owner.telegram_id for owner in owners.everyone(session, settings.owners)}
    if count := len(known | settings.owners):
        return well(f"Owners of the bot: {count}.")
    return well("The bot has no owner yet. makao setup prints a link by which to claim it.")


def _may_create_tables(database: Database) -> bool:
    if database.file:
        return True
    with database.engine.connect() as connection:
        question = "SELECT has_schema_privilege(current_schema(), 'CREATE')"
        return bool(connection.exec_driver_sql(question).scalar())


def check_token(bot: Bot) -> Finding:
    if bot.bot.can_join_groups is False:
        return ill(f"@{bot.username} may not join groups. Send /setjoingroups to @BotFather.")
    return well(f"The token is that of @{bot.username}.")


def check_inline_mode(bot: Bot) -> Finding:
    """The bot works without it, so it is no failure."""
    if bot.supports_inline_queries:
        return well(f"Inline mode is on: typing @{bot.username} in any chat invites to a game.")
    return well(
        "Inline mode is off, so nobody can invite from other chats. The bot turns it on when it "
        f"starts, unless Telegram's server is too old for that. Then: {HOW_TO_TURN_ON}"
    )


def check_webhook(settings: Settings, info: WebhookInfo, *, is_running: bool) -> Finding:
    if info.url and info.url != settings.webhook_url:
        # Only the host: other programs put the token into the path.
        host = info.url.partition("//")[2].partition("/")[0].rpartition("@")[2]
        return ill(
            f"A webhook that is not MAKAO_WEBHOOK_URL is set, at {host}. "
            "Starting the bot takes the updates away from it."
        )
    if not settings.webhook_url:
        return well("No webhook is in the way of long polling.")
    if not info.url:
        return well("The webhook is not set yet. The next start sets it.")
    if is_running and info.pending_update_count and info.last_error_message:
        return ill(
            f"Updates waiting for the webhook: {info.pending_update_count}. "
            f"Telegram's last error: {info.last_error_message}"
        )
    return well("The webhook is set to MAKAO_WEBHOOK_URL.")
