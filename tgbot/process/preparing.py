"""Gets the database ready for `makao setup`, whether or not the bot is running."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ladder import migrations
from ladder.storage import lock
from ladder.storage.database import Database
from tgbot.process.storage import NoDatabaseError, existing_database, explained, own_database
from tgbot.runtime.settings import Settings, SetupError


def is_bot_running(settings: Settings) -> bool:
    with suppress(NoDatabaseError), existing_database(settings, read_only=True) as database:
        return lock.is_taken(database)
    return False


@contextmanager
def current_database(settings: Settings) -> Iterator[Database]:
    """Created or upgraded as a start would, unless a bot is running on it."""
    if is_bot_running(settings):
        with existing_database(settings) as database:
            if not migrations.revisions(database).is_current:
                raise SetupError("The running bot is of an older release. Restart it first.")
            yield database
    else:
        alone = settings.model_copy(update={"cluster": False})
        with own_database(alone) as (database, _), explained():
            yield database
