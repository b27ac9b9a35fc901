import pytest

from tgbot.sandbox import Server, demo_world


async def test_a_wrong_token_or_method_is_refused(http, telegram):
    assert (await http.post("/bot1:wrong/getMe")).status == 401
    assert (await http.post(f"/bot{telegram.token}/sendPigeon")).status == 404
    assert (await http.get(f"/bot{telegram.token}/GETME")).status == 200


async def test_json_bodies_are_read_and_malformed_ones_refused(http, telegram, group):
    path = f"/bot{telegram.token}/sendMessage"
    assert (await http.post(path, json={"chat_id": group.id, "text": "x"})).status == 200
    for body in (
        [],
        {"chat_id": "x", "text": "x"},
        {"chat_id": group.id, "text": "\ud800"},
        {"chat_id": group.id, "text": "x", "reply_markup": "{"},
        {"chat_id": group.id, "text": "x", "reply_markup": {"inline_keyboard": [[1]]}},
    ):
        assert (await http.post(path, json=body)).status == 400
    assert len(group.shown) == 1


async def test_other_sites_are_refused(http, server):
    assert (await http.get("/", headers={"Origin": server.url})).status == 200
    for headers in ({"Origin": "https://example.invalid"}, {"Host": "example.invalid"}):
        assert (await http.get("/", headers=headers)).status == 403


async def test_what_another_page_can_send_without_an_origin_is_refused(http, telegram, group):
    call = f"/bot{telegram.token}/sendMessage?chat_id={group.id}&text=x"
    for site in ("cross-site", "same-site"):
        headers = {"Sec-Fetch-Site": site}
        for path in (call, f"/bot{telegram.token}/getMe", "/page/state"):
            assert (await http.get(path, headers=headers)).status == 403
        assert (await http.get("/", headers=headers)).status == 200
    for request in (http.get, http.head):
        assert (await request(call)).status == 403
    assert group.shown == []


async def test_a_taken_port_is_an_error(telegram, server):
    with pytest.raises(OSError, match="in use"):
        await Server(telegram, port=server.port).start()


async def test_nothing_is_recorded_when_recording_is_off(bot, telegram, group):
    changed = []
    telegram.on_message.append(changed.append)
    telegram.recording = False
    await bot.send_message(group.id, "x")
    assert (telegram.calls, group.shown, [message.text for message in changed]) == ([], [], ["x"])


def test_a_restarted_demo_keeps_its_people_and_repeats_no_id():
    def run(time):
        telegram = demo_world(lambda: time)
        *_, dani = telegram.users.values()
        group = next(chat for chat in telegram.chats.values() if chat.type == "supergroup")
        message = telegram.say(dani, group, "/play")
        return set(telegram.chats), message.id, telegram.updates.push({})["update_id"]

    (chats, *ids), (same_chats, *later_ids) = run(1_800_000_000), run(1_800_000_001)
    assert chats == same_chats
    assert max(ids) < min(later_ids) < 2**31
