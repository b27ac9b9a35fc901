from tests.harness.live import connect
from tests.harness.play import match_of
from tgbot.delivery.listening import free_endpoint


async def test_the_worker_without_a_users_chat_takes_their_link_and_hears_of_forget(make_stage):
    stage = await make_stage(live=True, workers=1)
    addresses = {stage.app: stage.public_url}
    await stage.start(public_listen=(second := free_endpoint()))
    addresses[stage.apps[1]] = f"http://{second}/"
    anna, friend = stage.people(2)
    await stage.say(anna, anna.private, "/play")
    stage.public_url = next(
        url for app, url in addresses.items() if app is not stage.owner(friend.private)
    )
    async with connect(stage, friend, match_of(stage, anna).id) as page:
        assert (await page.receive())["type"] != "refused"
        await stage.press(friend, await stage.say(friend, friend.private, "/forget"), "Forget me")
        assert "erased" in (await page.receive("refused"))["text"]
