"""What a restore does not turn back."""

import pytest

from ladder import deal_stop, groups, maintenance, migrations, owners, players
from ladder.invitations import links
from ladder.matches import queries
from ladder.matches.models import Status
from ladder.moderation import barring
from ladder.storage import backup
from ladder.tournaments import queries as tournaments
from ladder.tournaments.models import COMING
from tests import databases
from tests.harness import play
from tests.tgbot.backups.shelf import backups, forget, lose, meet, switch_off
from tests.tgbot.general.test_claiming import may_organise, new_link
from tests.tgbot.moderation.test_bars import can_open_a_lobby
from tests.tgbot.owner.ownership import make_owner
from tests.tgbot.owner.test_maintenance import begin_tournament
from tests.tgbot.tournaments.evening import enter, let_the_first_win, texts

pytestmark = databases.sqlite_only


async def start_afresh(stage):
    lose(stage.database.file)
    migrations.upgrade(stage.database)
    await stage.start()
    await switch_off(stage)


async def is_lost(stage):
    lose(stage.database.file)


@pytest.mark.parametrize("mishap", [None, is_lost, start_afresh])
async def test_ids_that_buttons_carry_are_not_handed_out_again(stage, restore, mishap):
    async def open_things():
        users = stage.people(2, started=True)
        group = stage.group(users)
        table = await play.open_table(stage, users[:1], group)
        await stage.say(users[0], group, "/tournament now")
        await enter(stage, users[1], group, "Ready")
        player, match = stage.read(players.known, users[1].id), play.match_of(stage, users[0])
        [cup] = stage.read(lambda s: [t.id for t in tournaments.entered(s, player.id, COMING)])
        return users[1], table, (player.id, match.id, match.group.id, cup)

    await meet(stage)
    await stage.advance(10)
    bela, old_table, old_ids = await open_things()
    await switch_off(stage)
    if mishap:
        await mishap(stage)

    assert restore(backups(stage)[0]).exit_code == 0
    await stage.start()
    *_, new_ids = await open_things()

    assert all(new > old for new, old in zip(new_ids, old_ids, strict=True))
    assert mishap or (old_ids, new_ids) == ((3, 1, 1, 1), (5, 2, 2, 2))
    assert (await stage.press(bela, old_table, "Join")).text
    assert play.match_of(stage, bela) is None


async def test_a_game_whose_cards_have_been_shown_is_not_played_again(stage, restore):
    users = stage.people(2, started=True)
    [other] = await meet(stage)
    await stage.write(links.make, stage.read(players.known, other.id).id, "hungarian", 1)
    await play.deal(stage, users, stage.group(users), private=True)
    await stage.advance(6)
    await forget(stage, other)  # which deletes a row that the backup has
    await play.play_out(stage, users)
    await switch_off(stage)

    assert "and are void: 1" in restore(backups(stage)[0]).output
    await stage.restart(down_for=3600)

    assert stage.read(queries.view, 1).status is Status.VOID
    assert not any(play.match_of(stage, user) for user in users)


async def test_a_tournaments_game_is_not_given_to_whoever_led_in_the_backup(stage, restore):
    users = stage.people(4, started=True)
    await begin_tournament(stage, users, stage.group(users), "swiss")
    backup.copy(stage.database, saved := stage.database.file.with_name("saved.db"))
    await let_the_first_win(stage, users)
    await switch_off(stage)

    assert "and are void: 2" in restore(saved).output
    await stage.restart(down_for=3600)
    await stage.advance(30)

    assert all("you both get this round’s point" in texts(stage, user) for user in users)
    assert all(play.match_of(stage, user).adjourned_until for user in users)


async def test_a_replaced_owner_stays_replaced(stage, restore):
    thief = await make_owner(stage)
    await stage.advance(10)
    rightful = await make_owner(stage, replaces_owners=True)
    link = await new_link(stage)
    await switch_off(stage)

    assert f"The owners will be: {rightful.name}." in restore(backups(stage)[0]).output
    await stage.start()

    assert [await may_organise(stage, user) for user in (thief, rightful)] == [False, True]
    assert "You are now an owner" in (await stage.follow(*stage.people(1), link)).text


@pytest.mark.parametrize("mishap", [None, is_lost, start_afresh])
async def test_a_used_link_stays_used_and_the_backups_owner_is_not_lost(stage, restore, mishap):
    first, link = await make_owner(stage), await new_link(stage)
    await stage.advance(10)
    friend, finder = stage.people(2)
    await stage.follow(friend, link)
    await switch_off(stage)
    if mishap:
        await mishap(stage)

    restore(backups(stage)[0])
    await stage.start()

    assert "has been used" in (await stage.follow(finder, link)).text
    expected = [first] if mishap else [first, friend]
    assert [each.name for each in stage.read(owners.everyone, ())] == [u.name for u in expected]


@pytest.mark.parametrize("mishap", [None, is_lost])
async def test_a_bar_outlives_forgetting_and_a_restore(stage, restore, mishap):
    anna, bela = users = await meet(stage, 2)
    group = stage.group(users)
    assert await can_open_a_lobby(stage, bela, group)
    ids = [stage.read(players.known, user.id).id for user in users]
    group_id = stage.read(groups.info_at, group.id).id
    await stage.write(barring.impose, group_id, None, *ids, barring.Term.FOR_GOOD)
    await stage.advance(10)
    await forget(stage, bela)
    await switch_off(stage)
    if mishap:
        await mishap(stage)

    assert "who stay forgotten: 1" in restore(backups(stage)[0]).output
    await stage.restart(down_for=60)

    assert [await can_open_a_lobby(stage, user, group) for user in (anna, bela)] == [True, False]


async def test_deals_stay_stopped(stage, restore):
    await stage.advance(10)
    await stage.write(maintenance.stop, "Back soon", (), ())
    await switch_off(stage)
    restore(backups(stage)[0])
    await stage.start()
    assert stage.read(lambda session: deal_stop.current(session).line) == "Back soon"
