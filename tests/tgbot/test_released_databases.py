"""What a release stored must open in every later one. The dumps in `data` are never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from core.cards import parse_cards
from ladder import migrations, whereabouts
from ladder import play as play_ladder
from ladder.offers import views as offers
from ladder.ratings.rebuild import rebuild_all
from ladder.seasons import rebuild as seasons
from ladder.storage.database import Database
from tests.harness import play
from tests.harness.company import seated_with
from tests.harness.stage import Stage
from tests.tgbot.tournaments.evening import tap, texts


def restore(sample, folder):
    """Returns the file, as the release left it."""
    path = folder / "makao.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((Path(__file__).parent / "data" / sample).read_text("utf-8"))
    return path


def upgrade(path):
    with closing(Database(f"sqlite:///{path}")) as database:
        migrations.upgrade(database)


async def test_a_club_stored_by_1_0_carries_on(tmp_path):
    path = restore("database-1.0.sql", tmp_path)
    upgrade(path)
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


def clubs_of_87a6aea(path):
    """A stage, 20 users and two groups, as they were five seconds before the stage's clock starts.

    In the first group, users 1 to 4 have a closed February and a running March. Most of their
    results would not count today: games resigned at once, a cup of two, two bonuses in a day.

    | Users (from 1) | Group  | Are in                                            |
    |----------------|--------|---------------------------------------------------|
    | 1 to 4         | first  | round 1 of a Swiss: matches 13 (1, 3), 14 (2, 4)  |
    | 5, 6           | second | an arena: match 12                                |
    | 7, 8           | first  | a rated game on the board: match 15               |
    | 9              | first  | `Deal me in next`, after match 15                 |
    | 10             |        | a solo game: match 16                             |
    | 11             | second | a lobby: match 17                                 |
    | 12, 13         | second | a challenge, which 13 has yet to answer           |
    | 14             |        | a challenge link: vs-80j1SHuJPHg7B_h2             |
    | 15             |        | the queue, for Polish                             |
    | 16, 17         |        | a ranked match on offer, for which 16 is `Ready`  |
    | 18, 19         |        | a ranked rematch, which 18 has offered            |
    | 20             |        | nothing: forgotten after a ranked loss to 1       |
    """
    stage = Stage(f"sqlite:///{path}")
    users = stage.people(20, started=True)
    return stage, users, (stage.group(users), stage.group(users, "Second club"))


def honours(path):
    queries = (
        "ladder, player_id, rating, peak, games, first_opponents, listed, band FROM ratings",
        "sequence, seat, scored_against, rating_before, rating_after FROM placings",
        "season_id, player_id, points, games FROM season_scores",
        "id, champion_id FROM tournaments",
    )
    with closing(sqlite3.connect(path)) as connection:
        return [connection.execute(f"SELECT {each} ORDER BY 1, 2").fetchall() for each in queries]


async def test_what_87a6aea_stored_is_not_judged_again_by_an_upgrade_or_a_rebuild(tmp_path):
    path = restore("database-87a6aea.sql", tmp_path)
    stored = honours(path)
    upgrade(path)
    assert honours(path) == stored
    with closing(Database(f"sqlite:///{path}")) as database:
        rebuilt = rebuild_all(database, lambda _: None)
        assert (rebuilt.results, rebuilt.corrected_ratings, seasons.rebuild(database)) == (11, 0, 0)
    assert honours(path) == stored

    stage, (anna, *_), (group, _) = clubs_of_87a6aea(path)
    shown_then = {
        "/top group": ["Anna · 1617", "Béla · 1586", "Cili · 1471", "Dani · 1328"],
        "/top season": ["Béla · 20 points", "Anna · 12 points", "Cili · 6 points"],
        "/champions": ["Anna · February 2027 · 10 points", "Béla ×2, Cili ×1, Anna ×1"],
    }
    async with stage:
        for command, lines in shown_then.items():
            await stage.say(anna, group, command)
            text = texts(stage, anna, group)
            assert [line for line in lines if line not in text] == [], text


@pytest.mark.parametrize(
    ("number", "data", "opponent"),
    [(13, "1|rca|1|1", 12), (17, "1|ror|3", 16), (17, "1|rr", 16), (19, "1|rpa|1|1", 18)],
)
async def test_the_button_of_an_offer_made_by_87a6aea_accepts_that_offer(
    tmp_path, number, data, opponent
):
    path = restore("database-87a6aea.sql", tmp_path)
    upgrade(path)
    stage, users, (_, group) = clubs_of_87a6aea(path)
    user, other = users[number - 1], users[opponent - 1]
    async with stage:
        await stage.write(play_ladder.stop, 17, None, is_admin=True)  # it has the group's table
        message = stage.last(user, group if number == 13 else user.private)
        await stage.answered(stage.telegram.send_data(user, message, data))
        assert seated_with(stage, user) == sorted([user.name, other.name])


async def test_offers_made_by_87a6aea_keep_their_time_and_their_promises(tmp_path):
    path = restore("database-87a6aea.sql", tmp_path)
    upgrade(path)
    stage, users, _ = clubs_of_87a6aea(path)

    def open_offers():
        return [o.purpose for n in (9, 13, 17, 19) for o in stage.read(offers.open_of, n)]

    async with stage:
        assert open_offers() == ["next_seat", "challenge", "queue", "rematch"]
        await stage.advance(40)
        assert len(open_offers()) == 4
        await stage.advance(10)
        assert "You were not ready" in texts(stage, users[16])
        await stage.write(play_ladder.leave, 15, 7)
        assert seated_with(stage, users[8]) == ["Imre"]
        link = await stage.say(users[19], users[19].private, "/start vs-80j1SHuJPHg7B_h2")
        await stage.press(users[19], link, "Accept")
        assert seated_with(stage, users[13]) == ["Player 14", "Player 20"]


async def test_what_was_open_at_87a6aea_carries_on(tmp_path):
    path = restore("database-87a6aea.sql", tmp_path)
    upgrade(path)
    stage, users, _ = clubs_of_87a6aea(path)
    async with stage:
        tables = [play.match_of(stage, user) for user in users[:11]]
        assert [each and each.id for each in tables] == [
            13,
            14,
            13,
            14,
            12,
            12,
            15,
            15,
            None,
            16,
            17,
        ]
        for user, label in ((users[16], "Ready"), (users[18], "Accept")):
            await tap(stage, user, user.private, label)
            assert play.match_of(stage, user)


@pytest.mark.parametrize("down_for", [0, 3600])
async def test_what_was_open_at_87a6aea_ends_however_long_the_upgrade_took(tmp_path, down_for):
    path = restore("database-87a6aea.sql", tmp_path)
    upgrade(path)
    stage, users, _ = clubs_of_87a6aea(path)
    stage.clock.skip(down_for)
    duellists = users[4:6]
    async with stage:
        for user in duellists if down_for else ():
            await tap(stage, user, user.private, "I’m back")
        await play.play_out(stage, duellists, until=lambda: not play.match_of(stage, users[4]))
        assert "Arena +2" in texts(stage, users[4]) + texts(stage, users[5])

        for _ in range(4):
            await stage.advance(15 * 60)

        left = [stage.read(whereabouts.of, n, stage.clock.now()) for n in range(1, 20)]
        assert [place.id for each in left for place in (*each.tables, *each.waits)] == [16]  # solo
