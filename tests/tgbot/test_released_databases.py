"""What a release stored must open in every later one. The dumps in `data` are never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from core.cards import parse_cards
from ladder import migrations
from ladder.storage.database import Database
from tests.harness import play
from tests.harness.stage import Stage


async def test_a_club_stored_by_1_0_carries_on(tmp_path):
    path = tmp_path / "makao.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            (Path(__file__).parent / "data/database-1.0.sql").read_text("utf-8")
        )
    with closing(Database(f"sqlite:///{path}")) as database:
        migrations.upgrade(database)
    stage = Stage(f"sqlite:///{path}")
    anna, _, cili = users = stage.people(3, started=True)
    group = stage.group(users)

    async with stage:
        await play.open_hand(stage, anna, group)
        panel = play.panel_of(stage, anna, group) or stage.last(anna, anna.private)
        assert play.game_of(stage, 2).state.hands[0] == parse_cards("2H 5C 9D 3H AH")
        press = await stage.press(anna, panel, play.next_tap(panel, Random(0)))
        assert press.text.startswith(("You ", "Picked"))
        assert "Anna · 1520" in (await stage.say(anna, group, "/top")).text
        assert "Swiss" in (await stage.say(anna, group, "/tournaments")).text
        assert stage.find(cili, cili.private, "Leave the queue")
