"""A table in a chat that the bot need not be in."""

from unittest.mock import patch

import pytest
from sqlmodel import select

from ladder import maintenance, posts
from ladder.invitations.models import OpenInvitation
from ladder.matches.models import Kind
from ladder.offers import rematches
from ladder.play import stop
from ladder.schema import METADATA
from ladder.storage.database import Database
from tests.harness import play
from tests.harness.company import seated_with, tap, win_a_game
from tgbot.delivery.buttons import encode
from tgbot.invitations.actions import Deal, SitDown, StandUp
from tgbot.table.buttons.actions import Join
from tgbot.table.buttons.joining import SitAgain


async def invite(stage, users, text=""):
    """The first of them sends it to a chat of theirs that does not have the bot."""
    is_pair = len(users) == 2
    chat = stage.telegram.add_pair(*users) if is_pair else stage.group(users, bot=None)
    return await stage.send_inline(users[0], chat, text)


async def join(stage, message, *users, label="Join"):
    for user in users:
        press = await stage.press(user, message, label)
        if press.url:
            await stage.follow(user, press.url)
    return press


async def begin(stage, users):
    message = await invite(stage, users)
    await join(stage, message, *users)
    await stage.press(users[0], message, "Start")
    return message


def everything(session):
    return {name: session.execute(t.select()).all() for name, t in METADATA.tables.items()}


async def test_two_newcomers_play_in_their_own_chat_across_restarts_and_again(stage):
    anna, bela = users = stage.people(2)
    message = await invite(stage, users)
    await stage.restart()
    await join(stage, message, anna)
    assert "1. Anna · host" in message.text
    await stage.restart()
    await join(stage, message, bela)
    assert "Players: 2 of" in message.text
    lobby_panel = stage.last(bela, bela.private)
    assert [each.label for each in lobby_panel.buttons] == ["📖 How to play", "Leave", "Start"]
    await stage.press(anna, message, "Start")
    assert "Anna – Béla" in message.text
    assert stage.last(bela, bela.private) is not lobby_panel  # a new message makes a sound
    assert (await stage.follow(bela, message.button("My hand").url)).buttons
    match = play.match_of(stage, anna)
    assert (match.kind, match.rated) == (Kind.FRIENDLY, False)

    await stage.restart()
    winner = await win_a_game(stage, users)
    assert f"{winner.name} wins!" in message.text
    assert stage.read(posts.live) == {}
    assert not any(sign in each.text for each in message.chat.shown for sign in "❤🍃🌰🔔♠♥♦♣")

    await stage.restart()
    await join(stage, message, bela, label="Rematch")
    assert f"Last game: 🏆 {winner.name} wins!" in message.text
    assert "Béla has opened your table again" in stage.last(anna, anna.private).text
    await tap(stage, anna, anna.private, "Join")
    assert "2. Anna" in message.text


async def test_a_query_and_its_result_store_nothing(stage):
    known, stranger = stage.people(2)
    await stage.say(known, known.private, "/help")
    pair, before = stage.telegram.add_pair(known, stranger), stage.read(everything)

    with patch.object(Database, "write", autospec=True, side_effect=Database.write) as write:
        for user in (known, stranger):
            for text in ("", "p", "pol", "<b>\0", "9" * 256):
                assert (await stage.query(user, pair, text)).results
            await stage.send_inline(user, pair)

    assert write.call_count == 0
    assert stage.read(everything) == before


@pytest.mark.parametrize(
    ("language", "typed", "titles"),
    [
        ("en", "lengyel", ["Polish"]),
        ("en", "WĘG", ["Hungarian"]),
        ("en", "românesc", ["Romanian", "Romanian 2"]),
        ("en", "tel avv", ["Tel Aviv"]),
        ("hu", "polish", ["Lengyel"]),
    ],
)
async def test_a_variant_is_typed_in_any_language(stage, language, typed, titles):
    (anna,) = stage.people(1, language_code=language)
    results = (await stage.query(anna, anna.private, typed)).results
    assert [each.title.partition(": ")[2] for each in results] == titles


async def test_an_invitation_keeps_the_language_and_the_home_variant_of_its_sender(stage):
    users = stage.people(1, language_code="pl", started=True) + stage.people(1)
    message = await invite(stage, users)
    await join(stage, message, users[1], label=message.buttons[0])
    assert "Gracze" in message.text
    assert play.match_of(stage, users[1]).rules.name == "polish"


async def test_a_table_seats_six_and_a_second_tap_changes_nothing(stage):
    *six, seventh = users = stage.people(7)
    message = await invite(stage, users, "standard")
    button = message.button("Join")
    await join(stage, message, *six, six[0], label=button)
    assert "Players: 6 of 6" in message.text
    await join(stage, message, seventh, label=button)
    assert "full" in stage.last(seventh, seventh.private).text
    await stage.press(six[0], message, "Start")
    assert len(seated_with(stage, six[0])) == 6
    assert "dealt" in (await stage.press(seventh, message, button)).text


async def test_a_host_who_leaves_hands_over_and_a_lapsed_lobby_can_be_opened_again(stage):
    anna, bela = users = stage.people(2)
    message = await invite(stage, users)
    await join(stage, message, anna, bela)
    await stage.press(anna, message, "Leave")
    assert "1. Béla · host" in message.text
    assert "Friendly game" in (await stage.say(bela, bela.private, "/table")).text
    await stage.advance(15 * 60 + 1)
    assert "the lobby has closed" in message.text
    assert "Béla" not in message.text
    heard = stage.seen(bela, bela.private)
    await join(stage, message, anna)
    assert seated_with(stage, anna) == ["Anna"]
    assert stage.seen(bela, bela.private) == heard


async def test_an_idle_host_holds_nobody_up_for_more_than_a_minute(stage):
    pest, bela, cili = users = stage.people(3)
    message = await invite(stage, users)
    await join(stage, message, pest, bela, cili)
    assert "host" in (await stage.press(bela, message, "Start")).text
    assert all("After a minute" in m.text for m in (message, stage.last(bela, bela.private)))
    await stage.advance(61)
    await stage.press(bela, message, "Start")
    assert "The game is on" in message.text


async def test_the_host_unseats_a_pest_who_cannot_return(stage):
    anna, pest = users = stage.people(2)
    message = await invite(stage, users)
    await join(stage, message, anna, pest)
    await tap(stage, anna, anna.private, "Who may sit")
    await stage.advance(1)
    await tap(stage, anna, anna.private, "✕ Béla")
    await join(stage, message, pest)
    assert seated_with(stage, anna) == ["Anna"]
    assert "Béla" not in message.text


async def test_copies_are_apart_and_made_up_data_does_no_harm(stage):
    anna, bela = users = stage.people(2)
    (pest,) = stage.people(1)
    own = await stage.say(pest, pest.private, "/help")
    message = await invite(stage, users)
    await join(stage, message, anna, bela)
    match_id, shown = play.match_of(stage, anna).id, message.text
    assert not stage.telegram.forward(bela, message, bela.private).buttons
    other = await stage.send_inline(pest, pest.private)

    made_up = Join(match_id), SitAgain(match_id), Deal(), StandUp(), SitDown("chess", "xx")
    for place in (other, own):
        for action in made_up:
            assert (
                await stage.answered(stage.telegram.send_data(pest, place, encode(action)))
            ).text
    assert "no longer works" in (await stage.say(pest, pest.private, "/start join-00")).text
    assert not seated_with(stage, pest)

    await join(stage, other, pest)
    assert (seated_with(stage, pest), message.text) == (["Cili"], shown)


async def test_a_game_outlives_its_deleted_invitation(stage):
    users = stage.people(2)
    message = await begin(stage, users)
    stage.telegram.delete(message)
    await win_a_game(stage, users)
    assert "wins!" in stage.last(users[0], users[0].private).text
    assert stage.read(posts.live) == {}
    assert {call.method for call in stage.telegram.calls if call.error} == {"editMessageText"}


async def test_an_ending_that_a_crash_cut_off_is_shown_after_the_restart(stage):
    users = stage.people(2)
    message = await begin(stage, users)
    stage.telegram.allowances.group_per_minute = 0
    await win_a_game(stage, users)
    assert "wins!" not in message.text
    await stage.kill()
    stage.telegram.allowances.group_per_minute = 20
    await stage.start()
    await stage.until(lambda: "wins!" in message.text)


async def test_edits_share_the_allowance_of_a_group_that_has_the_bot(make_stage):
    stage = await make_stage(paced=True)
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    for user in users:
        await stage.say(user, user.private, "/help")
    await stage.say(anna, group, "/play")
    lobby = await stage.until(lambda: stage.find(anna, group, "Join"))
    await stage.press(anna, lobby, "How to play")
    message = await stage.send_inline(anna, group)
    await join(stage, message, anna)
    await stage.until(lambda: "Anna" in message.text)
    for turn in range(40):
        await stage.press(bela, message, message.buttons[turn % 2])
        await stage.press(
            anna, lobby, "Remove computer" if "🤖 Computer" in lobby.text else "Add computer"
        )
        await stage.advance(1)
    await stage.until(lambda: "Béla" not in message.text)
    assert message.edits > 3
    assert stage.telegram.floods_caused == 0


async def test_a_bot_for_listed_groups_offers_invitations_in_private_chats_only(make_stage):
    stage = await make_stage(allowed_chats=frozenset([-100]))
    anna, bela = users = stage.people(2)
    assert (await stage.query(anna, stage.group(users, bot=None))).results == []
    assert (await stage.query(bela, stage.telegram.add_pair(*users))).results


async def test_no_table_opens_while_deals_are_stopped(stage):
    anna, _ = users = stage.people(2)
    await stage.say(anna, anna.private, "/help")
    message = await invite(stage, users)
    await stage.write(maintenance.stop, "Back at nine", (), ())
    assert "Back at nine" in (await join(stage, message, anna)).text
    await stage.write(maintenance.resume)
    await join(stage, message, anna)
    assert seated_with(stage, anna) == ["Anna"]


async def test_forgetting_a_player_drops_the_message_and_the_other_can_go_on(stage):
    anna, bela = users = stage.people(2)
    message = await begin(stage, users)
    await win_a_game(stage, users)
    await stage.press(anna, await stage.say(anna, anna.private, "/forget"), "Forget me")
    kept = stage.read(lambda session: session.exec(select(OpenInvitation.inline_id)).all())
    assert kept == [None]
    await join(stage, message, bela, label="Rematch")
    assert "1. Béla" in message.text
    assert "Anna" not in message.text


async def test_a_rematch_keeps_the_computers_and_spares_whoever_wants_no_offers(stage):
    anna, bela = users = stage.people(2)
    message = await invite(stage, users)
    await join(stage, message, *users)
    await tap(stage, anna, anna.private, "Add computer")
    await stage.press(anna, message, "Start")
    await stage.write(rematches.refuse_all, play.match_of(stage, bela).seats[1].person.id)
    await stage.write(stop, play.match_of(stage, anna).id, None, is_admin=True)
    ending = stage.last(bela, bela.private)
    await join(stage, message, anna, label="Rematch")
    assert "Players: 2 of" in message.text
    assert "Computer" in message.text
    assert stage.last(bela, bela.private) is ending


async def test_the_host_alone_can_stop_a_friendly_game(stage):
    anna, bela = users = stage.people(2)
    message = await begin(stage, users)
    assert "or the host" in (await stage.say(bela, bela.private, "/stop")).text
    await stage.say(anna, anna.private, "/stop")
    assert not seated_with(stage, bela)
    assert "stopped" in message.text
