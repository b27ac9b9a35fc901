"""Groups in which Telegram will not tell the bot who is a member."""

import pytest
from sqlmodel import select

from ladder import groups, membership, players, privacy
from tests.tgbot.tournaments.evening import organise, tap
from tgbot.tournaments.actions import SHOW_LINK


@pytest.fixture
async def club(stage):
    users = stage.people(3)
    group = stage.group(users)
    stage.telegram.hide_members(group)
    await stage.say(users[2], group, "/start")
    for user in users:
        await stage.say(user, user.private, "/start")
    return group, *users


async def is_member(stage, user, group):
    known = stage.read(groups.info_at, group.id), stage.read(players.known, user.id)
    return await stage.app.services.access.is_member(*known)


async def test_a_member_who_taps_may_follow_the_bots_link_even_after_a_restart(stage):
    admin, member, outsider = stage.people(3)
    group = stage.group([admin, member])
    stage.telegram.hide_members(group)
    await organise(stage, admin, group, "fri 20:00")

    await tap(stage, member, group, "Sign up")
    await tap(stage, member, group, "Withdraw")
    await stage.restart()

    link = stage.app.services.links.private_chat(SHOW_LINK, 1)
    assert (await stage.follow(member, link)).button("Sign up")
    assert "for the members of its group" in (await stage.follow(outsider, link)).text


async def test_the_list_of_admins_proves_an_admin_and_nobody_else(stage, club):
    group, admin, member, _ = club
    assert await is_member(stage, admin, group)
    assert (await stage.say(admin, group, "/settings")).button("Card pictures")
    assert "Only a group’s admins" in (await stage.say(member, group, "/settings Tokyo")).text


async def test_a_command_is_proof_for_thirty_days(stage, club):
    group, _, silent, speaker = club
    assert not await is_member(stage, silent, group)
    await stage.restart(down_for=29 * 24 * 3600)
    assert await is_member(stage, speaker, group)
    await stage.restart(down_for=24 * 3600)
    assert not await is_member(stage, speaker, group)


async def test_leaving_ends_the_proof(stage, club):
    group, *_, speaker = club
    stage.telegram.leave(speaker, group)
    await stage.settle()
    assert not await is_member(stage, speaker, group)


async def test_being_forgotten_erases_where_one_was_seen(stage, club):
    def sightings(session):
        return len(session.exec(select(membership.Sighting)).all())

    assert stage.read(sightings) == 1
    await stage.write(privacy.forget, stage.read(players.known, club[-1].id).id)
    assert stage.read(sightings) == 0
