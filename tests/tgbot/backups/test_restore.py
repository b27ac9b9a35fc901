import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from ladder import whereabouts
from ladder.backups import forgotten, kept
from ladder.storage import files, lock
from tests import databases
from tests.harness import play
from tests.harness.company import tap
from tests.tgbot import test_released_databases as released
from tests.tgbot.backups.shelf import DAY, backups, damage, forget, lose, meet, names_in, switch_off

pytestmark = databases.sqlite_only


@pytest.fixture
async def saved(stage):
    """A backup with Anna, of a stopped bot that has met Béla since."""
    await meet(stage)
    await stage.advance(10)
    await meet(stage)
    await switch_off(stage)
    return backups(stage)[0]


def overwrite(file):
    lose(file)
    file.write_bytes(b"garbage " * 1000)


def garble_schema(file):
    databases.execute(f"sqlite:///{file}", "PRAGMA wal_checkpoint(TRUNCATE)")
    file.write_bytes(file.read_bytes().replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE"))


def garble_time(file):
    databases.execute(f"sqlite:///{file}", "UPDATE heartbeat SET at = '2027-x3'")


async def test_a_backup_is_chosen_from_a_list_and_that_can_be_undone(stage, saved, restore):
    file = stage.database.file
    result = restore(typed="7\nlast\n1\ny\n")
    assert f" 1  {saved.name}" in result.output
    assert "players: 1," in result.output
    assert names_in(file) == ["Anna"]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    assert restore(result.output.split()[-1], "--yes", typed="").exit_code == 0
    assert names_in(file) == ["Anna", "Béla"]


async def test_the_list_has_the_newest_copy_first_whatever_its_kind(stage, saved, restore):
    newer = shutil.copy(saved, files.upgrade_copy(stage.database.file, "0040"))
    assert f" 1  {newer.name}" in restore(typed="").output


async def test_what_it_replaced_expires(stage, saved, restore):
    replaced = files.backups_folder(stage.database.file) / restore(saved).output.split()[-1]
    await stage.restart(down_for=8 * DAY)
    await stage.advance(10)
    assert replaced.exists()
    await stage.advance(DAY + 600)
    assert not replaced.exists()


@pytest.mark.parametrize("typed", ["n\n", "\n", ""])
async def test_nothing_happens_without_a_yes(stage, saved, restore, typed):
    assert restore(saved.name, typed=typed).exit_code == 1
    assert names_in(stage.database.file) == ["Anna", "Béla"]
    assert not kept.staging_folder(stage.database.file).exists()


async def test_it_refuses_while_the_database_is_in_use_or_anothers(
    stage, saved, restore, monkeypatch
):
    with lock.hold(stage.database):
        assert "Stop it first" in restore(saved).output
    with closing(sqlite3.connect(stage.database.file)) as other:
        other.execute("SELECT * FROM players").fetchall()
        assert "another program has" in restore(saved).output
    monkeypatch.setattr(os, "geteuid", lambda: saved.stat().st_uid + 1)
    assert "as the bot's user" in restore(saved).output
    assert names_in(stage.database.file) == ["Anna", "Béla"]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (damage, "damaged|malformed"),
        (overwrite, "not a database"),
        (garble_schema, "Cannot restore"),
        (garble_time, "Cannot restore"),
        (lose, "There is no file"),
        (lambda file: os.truncate(file, 20_000), "malformed"),
        (lambda file: os.truncate(file, 0), "no Makaó database"),
        ("DROP TABLE alembic_version", "no Makaó database"),
        ("UPDATE alembic_version SET version_num = '9999'", "from a newer release"),
    ],
)
async def test_a_file_that_will_not_do_changes_nothing(stage, saved, restore, spoil, reason):
    spoil(saved) if callable(spoil) else databases.execute(f"sqlite:///{saved}", spoil)
    result = restore(saved)
    assert result.exit_code == 2
    assert any(words in result.output for words in reason.split("|")), result.output
    assert names_in(stage.database.file) == ["Anna", "Béla"]


async def test_an_open_game_waits_for_its_players_and_is_played_out(stage, restore):
    users = stage.people(2, started=True)
    group = stage.group(users)
    await play.deal(stage, users, group, private=True)
    await stage.advance(6)
    hands = play.game_of(stage, 1).state.hands
    await switch_off(stage)

    assert restore(backups(stage)[0]).exit_code == 0
    await stage.restart(down_for=3600)
    await stage.advance(600)

    assert play.game_of(stage, 1).state.hands == hands
    for user in users:
        await tap(stage, user, user.private, "I’m back")
    await play.play_out(stage, users)
    assert play.game_of(stage, 1).state.hands != hands


@pytest.mark.parametrize("mishap", [None, lose, overwrite, damage, garble_schema, garble_time])
async def test_the_forgotten_stay_so_whatever_became_of_the_database(stage, restore, mishap):
    anna, bela = users = [*stage.people(1, started=True), stage.telegram.add_user("Zsuzsanna")]
    group, file = stage.group(users), stage.database.file
    await play.deal(stage, users, group)
    await stage.advance(6)
    await stage.press(bela, await stage.say(bela, group, "/leave"), "Resign")
    await forget(stage, bela)
    await switch_off(stage)
    listed = (files.backups_folder(file) / "forgotten.json").read_text()
    assert "Zsuzsanna" not in listed
    assert f":{bela.id}" not in listed
    if mishap:
        mishap(file)

    assert "who stay forgotten: 1" in restore(backups(stage)[0]).output

    assert names_in(file) == ["Anna", None]
    assert b"Zsuzsanna" not in file.read_bytes()
    await stage.start()
    await stage.advance(60)
    assert play.match_of(stage, anna) is None


async def test_a_damaged_game_of_a_forgotten_player_does_not_stop_a_restore(stage, restore):
    _, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await play.deal(stage, users, group)
    await stage.advance(6)
    await stage.press(bela, await stage.say(bela, group, "/leave"), "Resign")
    await forget(stage, bela)
    await switch_off(stage)
    [backup] = backups(stage)
    databases.execute(f"sqlite:///{backup}", "UPDATE matches SET snapshot = '{'")
    assert restore(backup).exit_code == 0
    assert names_in(stage.database.file) == ["Anna", None]


async def test_the_list_travels_with_the_folder_to_another_machine(stage, restore, tmp_path):
    _, bela = await meet(stage, 2)
    await stage.advance(10)
    await forget(stage, bela)
    [backup] = backups(stage)
    folder = shutil.copytree(backup.parent, tmp_path / "from the old one, 100% #1?")
    assert restore(folder / backup.name, url="sqlite:///new.db").exit_code == 0
    assert names_in(tmp_path / "new.db") == ["Anna", None]


async def test_whoever_came_back_keeps_only_what_they_have_since(stage, restore):
    [anna] = await meet(stage)
    await stage.advance(10)
    await forget(stage, anna)
    await stage.say(anna, anna.private, "/help")
    await stage.advance(DAY)
    await switch_off(stage)
    for backup, names in zip(backups(stage), ([None], [None, "Anna"]), strict=True):
        restore(backup)
        assert names_in(stage.database.file) == names


async def test_a_number_that_was_handed_out_twice_erases_the_right_person(stage, saved, restore):
    with_bela = restore(saved).output.split()[-1]
    await stage.start()
    [cili] = await meet(stage)
    await forget(stage, cili)
    await switch_off(stage)
    restore(with_bela)
    assert names_in(stage.database.file) == ["Anna", "Béla"]


async def test_the_hash_goes_after_30_days_and_an_old_copy_still_revives_nobody(
    stage, restore, tmp_path
):
    _, bela = await meet(stage, 2)
    await stage.advance(10)
    old, file = shutil.copy(backups(stage)[0], tmp_path), stage.database.file
    await forget(stage, bela)
    await stage.restart(down_for=30 * DAY - 60)
    assert forgotten.read(files.backups_folder(file))[0].digest
    await stage.advance(120)
    [entry] = forgotten.read(files.backups_folder(file))
    assert (entry.key, entry.digest) == (None, None)
    await switch_off(stage)
    lose(file)
    restore(old)
    assert names_in(file) == ["Anna", None]


async def test_a_lost_list_is_made_anew_and_a_damaged_one_stops_a_restore(stage, restore):
    _, bela = await meet(stage, 2)
    await stage.advance(10)
    await forget(stage, bela)
    await switch_off(stage)
    [backup] = backups(stage)
    (listed := backup.with_name("forgotten.json")).write_text("[{")
    assert "forgotten.json is damaged" in restore(backup).output
    listed.unlink()
    restore(backup)
    assert names_in(stage.database.file) == ["Anna", None]


@pytest.mark.parametrize("numbers", [(1, 5, 7, 10, 11, 12, 14, 15, 17, 18), range(1, 20)])
async def test_an_older_releases_copy_is_upgraded_and_the_forgotten_leave_every_place(
    tmp_path, restore, numbers
):
    old, new = released.restore("database-87a6aea.sql", tmp_path), tmp_path / "new.db"
    stage, _, _ = released.clubs_of_87a6aea(new)
    with closing(sqlite3.connect(old)) as connection:
        ids = dict(connection.execute("SELECT id, telegram_id FROM players"))
    gone = {number: ids[number] for number in numbers}
    forgotten.update(files.backups_folder(new), gone, None, stage.clock.now())
    before = old.read_bytes()

    result = restore(old, url=f"sqlite:///{new}")

    assert f"who stay forgotten: {len(gone)}" in result.output, result.exception
    assert old.read_bytes() == before
    assert {n for n, name in enumerate(names_in(new), 1) if name is None} == {*gone, 20}
    stage.clock.skip(3600)
    async with stage:
        for _ in range(4):
            assert not any(stage.read(whereabouts.of, n, stage.clock.now()).seats for n in gone)
            await stage.advance(15 * 60)
