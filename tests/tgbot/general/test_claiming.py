import pytest
from sqlmodel import select

from ladder import owners

DAY = 24 * 3600


async def new_link(stage, **details):
    secret = await stage.write(owners.open_claim, **details)
    return stage.app.services.links.private_chat("owner", secret)


async def may_organise(stage, user):
    return "Only the bot’s owners" not in (await stage.say(user, user.private, "/tournament")).text


async def test_a_link_makes_one_owner_who_outlasts_a_restart(stage):
    anna, bela, listed = stage.people(3)
    link = await new_link(stage)
    [stored] = stage.read(lambda session: session.exec(select(owners.OpenClaim)).all())
    assert link.rpartition("-")[2] not in repr(stored)
    assert "is incomplete" in (await stage.follow(bela, link[:-1])).text
    assert "You are now an owner" in (await stage.follow(anna, link)).text
    await stage.restart(owners=[listed.id])
    assert "has been used" in (await stage.follow(bela, link)).text
    assert "already" in (await stage.follow(anna, link)).text
    assert [await may_organise(stage, user) for user in (anna, bela, listed)] == [True, False, True]


async def test_the_claim_leads_to_the_owners_figures(stage):
    [anna] = stage.people(1)
    assert "/stats" in (await stage.follow(anna, await new_link(stage))).text
    assert "Finished games" in (await stage.say(anna, anna.private, "/stats")).text


@pytest.mark.parametrize(("tapped_after", "counts"), [(DAY - 60, True), (DAY + 60, False)])
async def test_the_time_of_the_tap_counts_and_not_that_of_the_start(stage, tapped_after, counts):
    [anna] = stage.people(1)
    link = await new_link(stage)
    await stage.kill()
    await stage.advance(tapped_after)
    stage.telegram.follow(anna, link)
    await stage.advance(3600)
    await stage.start()
    assert await may_organise(stage, anna) == counts


async def test_an_earlier_link_works_until_any_is_used(stage):
    anna, bela = stage.people(2)
    earlier, later = await new_link(stage), await new_link(stage)
    assert "You are now an owner" in (await stage.follow(anna, earlier)).text
    assert "has been used" in (await stage.follow(bela, later)).text


async def test_an_owner_who_tries_a_friends_link_does_not_use_it_up(stage):
    anna, bela = stage.people(2)
    await stage.follow(anna, await new_link(stage))
    link = await new_link(stage)
    for user in (anna, bela):
        await stage.follow(user, link)
    assert [each.name for each in stage.read(owners.everyone, ())] == ["Anna", "Béla"]


async def test_a_replacing_link_ends_earlier_links_at_once_and_owners_when_it_is_used(stage):
    lost, finder, anna = stage.people(3)
    await stage.follow(lost, await new_link(stage))
    leaked, link = await new_link(stage), await new_link(stage, replaces_owners=True)
    await stage.follow(finder, leaked)
    assert [each.telegram_id for each in stage.read(owners.everyone, ())] == [lost.id]
    await stage.follow(anna, link)
    assert [await may_organise(stage, user) for user in (lost, anna)] == [False, True]


async def test_an_owner_is_warned_that_being_forgotten_ends_it(stage):
    anna, bela = stage.people(2)
    await stage.follow(anna, await new_link(stage))
    assert "owner" not in (await stage.say(bela, bela.private, "/forget")).text
    question = await stage.say(anna, anna.private, "/forget")
    assert "You stop being an owner" in question.text
    await stage.press(anna, question, "Forget me")
    assert stage.read(owners.everyone, ()) == []
    assert not await may_organise(stage, anna)
