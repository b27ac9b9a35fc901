from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from tgbot.cli import app


@pytest.fixture
async def stage(make_stage):
    """Two days ago, since the command line goes by the real time."""
    start = datetime.now(UTC).replace(microsecond=0) - timedelta(days=2)
    return await make_stage(backups=True, start=start)


@pytest.fixture
def restore(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed="y\n", url=database_url):
        words = ["restore", *map(str, arguments)]
        return CliRunner().invoke(app, words, input=typed, env={"MAKAO_DATABASE_URL": url})

    return run
