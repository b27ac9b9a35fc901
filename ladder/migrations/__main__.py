"""`python -m ladder.migrations "What changed"` drafts the next revision from the models."""

import sys
from pathlib import Path

from alembic import command

from ladder.migrations import config, upgrade
from ladder.storage.database import Database

if __name__ == "__main__":
    database = Database("sqlite://")
    upgrade(database)
    number = len(list(Path(__file__).parent.glob("versions/[0-9]*.py"))) + 1
    with database.engine.begin() as connection:
        command.revision(config(connection), sys.argv[1], autogenerate=True, rev_id=f"{number:04}")
