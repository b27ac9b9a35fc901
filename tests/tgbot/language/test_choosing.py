import pytest

from tests.harness import play
from tgbot.language import CODES


def labels(message):
    return [button.label for button in message.buttons]


async def test_a_player_follows_their_telegram_setting_until_they_choose(stage):
    (anna,) = stage.people(1, language_code="pl-PL")

    async def welcome():
        return (await stage.say(anna, anna.private, "/start")).text

    assert "Witaj w Makao!" in await welcome()
    anna.language_code = "de"
    assert "Welcome to Makaó!" in await welcome()

    page = await stage.say(anna, anna.private, "/language")
    press = await stage.press(anna, page, "Română")
    assert press.text == "De acum îți vorbesc în română."
    assert {"English", "Magyar", "Polski", "✓ Română"} <= set(labels(page))

    anna.language_code = "hu"
    await stage.restart()
    assert "Bun venit la Macao!" in await welcome()


async def test_a_group_starts_from_whoever_added_the_bot_and_its_admins_can_change_it(stage):
    (anna,), (bela,) = stage.people(1, language_code="hu"), stage.people(1, language_code="ro")
    group = stage.group([anna, bela], bot=None)

    stage.telegram.add_bot(group, by=bela)
    await stage.settle()
    assert labels(stage.last(anna, group)) == ["Deschide o masă"]

    settings = await stage.say(anna, group, "/settings")
    await stage.press(anna, settings, "Limbă")
    assert (await stage.press(anna, settings, "Polski")).text == "Átállítva."
    assert "Makao · Rumuńskie" in (await stage.say(bela, group, "/play")).text


async def test_choosing_in_a_group_changes_only_ones_own_language(stage):
    anna, bela = users = stage.people(2)
    group = stage.group(users)

    await stage.press(bela, await stage.say(anna, group, "/language"), "Magyar")

    assert "Új parti" in (await stage.say(bela, bela.private, "/help")).text
    assert "Start a game" in (await stage.say(anna, anna.private, "/help")).text
    assert "Start a game" in (await stage.say(bela, group, "/help")).text


async def test_the_board_speaks_the_groups_language_and_panels_and_toasts_the_players(stage):
    anna, bela, cili = (stage.people(1, language_code=code)[0] for code in ("pl", "hu", "ro"))
    group = stage.group([anna, bela, cili], bot=None)
    stage.telegram.add_bot(group, by=cili)
    await stage.settle()
    lobby = await stage.say(anna, group, "/play polskie")
    assert (await stage.press(bela, lobby, "Intru")).text == "Leültél."
    await stage.press(anna, lobby, "Start")
    await play.arrange(stage, anna, ["2H JS QC 9D", "2S 5C 6C"], "8H", "7C 7D 7S")
    for user in (anna, bela):
        await stage.press(user, stage.find(user, group, "Cărțile mele"), "Cărțile mele")
    annas, belas = stage.find(anna, group, "Poddaj się"), stage.find(bela, group, "Feladom")
    assert {"♠️ J", "▸ ♣️ Q", "Dobierz", "Makao!"} < set(labels(annas))

    assert (await stage.press(anna, annas, "♥️ 2")).text.startswith("Kładziesz ♥️ 2\n")

    board = stage.find(cili, group, "Cărțile mele")
    assert "Anna pune ♥️ 2" in board.text
    assert "Umflă 2 sau răspunde cu" in board.text
    assert annas.text == "Twoje karty"
    assert "Te jössz" in belas.text
    assert (await stage.press(bela, belas, "Felhúzom (2)")).text.startswith(
        "Ezt húztad: ♣️ 7, ♦️ 7\n"
    )


@pytest.mark.menus
async def test_every_menu_is_in_the_language_of_the_app(stage):
    users = [stage.people(1, language_code=code)[0] for code in (*CODES, "de")]
    group = stage.group(users, admins=users)

    for chat_of in (lambda user: user.private, lambda _: group):
        *ours, german = (
            {entry["command"]: entry["description"] for entry in stage.telegram.menu(u, chat_of(u))}
            for u in users
        )
        assert "play" in german
        assert german == ours[0]
        assert all(menu.keys() == german.keys() for menu in ours)
        assert all(len({menu[command] for menu in ours}) == len(CODES) for command in german)


@pytest.mark.parametrize(
    ("code", "typed", "variant"),
    [
        ("hu", "román 2 nehez", "romanian2"),
        ("pl", "łatwy wegierskie", "hungarian"),
        ("ro", "Românesc usor", "romanian"),
    ],
)
async def test_a_game_can_be_asked_for_in_ones_own_words(stage, code, typed, variant):
    (anna,) = stage.people(1, language_code=code)

    await stage.say(anna, anna.private, f"/play {typed}")

    match = play.match_of(stage, anna)
    assert match.rules.name == variant
    assert {seat.level for seat in match.seats} == {None, "hard" if code == "hu" else "easy"}
