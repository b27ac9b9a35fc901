import asyncio
from importlib.resources import files

from tgbot.sandbox.page import ASSETS


async def test_every_static_file_is_served_and_may_load_nothing_from_elsewhere(http):
    assert {file.name for file in files("tgbot.sandbox").joinpath("static").iterdir()} == {*ASSETS}
    for name in ASSETS:
        response = await http.get("/" + name.removesuffix("index.html"))
        assert response.status == 200
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]


async def test_the_state_waits_for_a_change(http, group, anna):
    before = await (await http.get("/page/state")).json()
    poll = asyncio.ensure_future(http.get(f"/page/state?after={before['revision']}"))
    await http.get("/")
    assert not poll.done()
    await http.post("/page/say", json={"user": anna.id, "chat": group.id, "text": "<b>hi"})
    [message] = (await (await poll).json())["chats"][str(group.id)]["messages"]
    assert (message["text"], message["sender"]["name"]) == ("<b>hi", "Anna")


async def test_a_press_returns_the_bots_answer(http, bot, group, anna):
    sent = await bot.send_message(group.id, "board")
    fields = {"user": anna.id, "chat": group.id, "message": sent.id, "data": "join"}
    press = asyncio.ensure_future(http.post("/page/press", json=fields))
    [update] = await bot.get_updates(timeout=5)
    await update.callback_query.answer(f"Got {update.callback_query.data}")
    assert await (await press).json() == {"text": "Got join", "url": None, "alert": False}


async def test_a_document_is_a_download_and_never_a_page(http, bot, anna):
    sent = await bot.send_document(anna.id, b"<script>", filename="é.html")
    response = await http.get(f"/page/files/{sent.document.file_id}")
    assert await response.read() == b"<script>"
    assert response.content_type == "application/octet-stream"
    assert response.content_disposition.filename == "é.html"


async def test_impossible_actions_get_a_reason_and_change_nothing(http, telegram, anna, bela):
    for action, body in [
        ("say", []),
        ("say", {"user": anna.id, "chat": anna.id, "text": " "}),
        ("say", {"user": anna.id, "chat": bela.id, "text": "x"}),
        ("press", {"user": anna.id, "chat": anna.id, "message": 9, "data": "x"}),
        ("follow", {"user": anna.id, "url": "https://t.me/other_bot?start=x"}),
    ]:
        response = await http.post(f"/page/{action}", json=body)
        assert response.status in (400, 404)
        assert (await response.json())["error"]
    assert telegram.updates.pending == 0


async def test_the_turn_is_with_whom_the_board_names_first(http, bot, group):
    async def movers(text):
        keys = {"inline_keyboard": [[{"text": "My hand", "callback_data": "hand"}]]}
        await bot.edit_message_text(text, group.id, board.id, api_kwargs={"reply_markup": keys})
        users = (await (await http.get("/page/state")).json())["users"]
        return [user["name"] for user in users if any(chat["turn"] for chat in user["chats"])]

    board = await bot.send_message(group.id, "lobby")
    assert await movers("On the pile\n▶️ Béla · 5 cards   Anna · 3") == ["Béla"]
    assert await movers("▶️ Annabel · 5 cards\n▫️ Béla · 3") == []
    assert await movers("Round 1\n▶️ Anna – Béla") == []
