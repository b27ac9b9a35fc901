import pytest
from sqlmodel import select

from ladder.matches.models import Status
from ladder.ratings.changes import changes_of
from ladder.ratings.rebuild import rebuild_all
from ladder.seasons.models import SeasonGame
from tests.harness import play
from tests.ladder.ratings.league import credit_moves
from tests.tgbot.moderation.admins import kick
from tests.tgbot.tournaments.evening import enter, tap, texts
from tgbot.delivery.buttons import encode
from tgbot.moderation.member_actions import Kick
from tgbot.sandbox.people import STAND_INS

FROM_THE_GAME = "Take out of the game"
LAST_CARD, HOPELESS = "9B", "10A KL 10L KA OL"
STOCK = "OA UL AL OH KH 10H AA"


class Duel:
    """A rated game of Anna, who is an admin, and Béla. Cili is an admin with no seat."""

    @classmethod
    async def deal(cls, stage, hands, moves=5):
        self = cls()
        self.stage, self.users = stage, stage.people(3)
        self.anna, self.bela, self.cili = self.users
        self.group = stage.group(self.users, admins=[self.anna, self.cili])
        await play.deal(stage, self.users[:2], self.group)
        self.id = await play.arrange(stage, self.anna, hands, "8B", STOCK)
        await stage.write(credit_moves, self.id, moves)
        return self

    async def finish(self):
        """Returns the ending, and the ratings that it changed, from the best down."""
        stage = self.stage
        await stage.restart()
        await play.play_out(stage, self.users[:2], self.group)
        rebuilt = rebuild_all(stage.database, lambda _: None)
        assert (rebuilt.corrected_ratings, rebuilt.corrected_placings) == (0, 0)
        ratings = [round(each.after) for each in stage.read(changes_of, self.id)]
        return stage.find(self.anna, self.group, "Rematch").text, sorted(ratings, reverse=True)


async def test_a_seated_admin_is_rid_of_a_staller_who_still_loses_but_gains_nothing(stage):
    duel = await Duel.deal(stage, [LAST_CARD, HOPELESS])

    question = await kick(stage, duel.anna, duel.group, duel.bela)
    assert "gains nothing from them" in question.text
    assert play.panel_of(stage, duel.bela, duel.group)
    await stage.restart()
    await stage.press(duel.anna, question, FROM_THE_GAME)

    assert play.panel_of(stage, duel.bela, duel.group) is None
    assert "Anna took Béla out of the game." in texts(stage, duel.cili, duel.group)
    ending, ratings = await duel.finish()
    assert "Béla · taken out by an admin · 1480" in ending
    assert "Anna is an admin, and gains nothing from a player who was taken out." in ending
    assert (ratings, "Season: " in ending) == ([1480], False)


@pytest.mark.parametrize("admin", ["anna", "cili"])
async def test_kicking_the_winner_takes_neither_their_win_nor_their_points(stage, admin):
    duel = await Duel.deal(stage, [HOPELESS, LAST_CARD])

    await kick(stage, getattr(duel, admin), duel.group, duel.bela, FROM_THE_GAME)

    ending, ratings = await duel.finish()
    assert "Béla wins!" in ending
    assert "Béla +2" in ending
    assert ratings == [1520, 1480]


async def test_kicking_a_losing_friend_does_not_save_them(stage):
    duel = await Duel.deal(stage, [LAST_CARD, HOPELESS])
    duel.group.statuses[duel.anna.id] = "member"

    await kick(stage, duel.cili, duel.group, duel.bela, FROM_THE_GAME)

    ending, ratings = await duel.finish()
    assert ("Anna wins!" in ending, ratings) == (True, [1520, 1480])


@pytest.mark.parametrize("how", [FROM_THE_GAME, "Bar: a day", "removal", "anonymous removal"])
async def test_a_seated_admin_gains_nothing_whichever_admin_takes_the_opponent_out(stage, how):
    duel = await Duel.deal(stage, [LAST_CARD, HOPELESS])

    if "removal" in how:
        by = duel.cili if how == "removal" else STAND_INS["anonymous admin"]
        stage.telegram.ban(duel.bela, duel.group, by=by)
        await stage.settle()
    else:
        await kick(stage, duel.cili, duel.group, duel.bela, how)

    ending, ratings = await duel.finish()
    assert ("Anna is an admin, and gains nothing" in ending, ratings) == (True, [1480])


@pytest.mark.parametrize(("status", "changed"), [("administrator", [1480]), ("member", [])])
async def test_a_kick_at_the_deal_pays_nobody_and_spares_no_seated_admin(stage, status, changed):
    duel = await Duel.deal(stage, [HOPELESS, LAST_CARD], moves=0)
    duel.group.statuses[duel.anna.id] = status

    await kick(stage, duel.cili, duel.group, duel.bela, FROM_THE_GAME)

    ending, ratings = await duel.finish()
    assert "Béla was taken out before their third move" in ending
    assert ratings == changed


async def test_an_admin_who_kicks_and_walks_away_loses(stage):
    duel = await Duel.deal(stage, [HOPELESS, "9H 9A 9L 8H 8L 8A UH UA"])
    await kick(stage, duel.anna, duel.group, duel.bela, FROM_THE_GAME)

    await stage.advance(600)

    ending, ratings = await duel.finish()
    assert ("Anna · timed out" in ending, ratings) == (True, [1520, 1480])


async def test_an_anonymous_admin_confirms_and_is_named_and_held_to_their_seat(stage):
    duel = await Duel.deal(stage, [LAST_CARD, HOPELESS])

    question = await kick(stage, duel.anna, duel.group, duel.bela, disguise="anonymous admin")
    assert "Only a group’s admins" in (await stage.press(duel.bela, question, FROM_THE_GAME)).text
    button = question.button(FROM_THE_GAME)
    for _ in ("a tap", "and another"):
        await stage.press(duel.anna, question, button)

    assert texts(stage, duel.cili, duel.group).count("Anna took Béla out of the game.") == 1
    assert (await duel.finish())[1] == [1480]


async def test_an_admin_cannot_hand_their_own_game_to_the_computer(stage):
    duel = await Duel.deal(stage, [HOPELESS, LAST_CARD])

    assert "That is you" in (await kick(stage, duel.anna, duel.group, duel.anna)).text
    question = await kick(stage, duel.cili, duel.group, duel.anna)
    assert "That is you" in (await stage.press(duel.anna, question, FROM_THE_GAME)).text


async def test_an_admin_of_another_group_cannot_reach_the_game(stage):
    duel = await Duel.deal(stage, [LAST_CARD, HOPELESS])
    (stranger,) = stage.people(1)
    message = await stage.say(stranger, stage.group([stranger], "Elsewhere"), "/kick")
    data = encode(Kick(duel.id, play.match_of(stage, duel.bela).seats[1].person.id, is_dealt=True))

    await stage.answered(stage.telegram.send_data(stranger, message, data))

    assert play.panel_of(stage, duel.bela, duel.group)


async def test_whoever_stops_a_rated_game_is_named_and_spares_nobody_a_loss(stage):
    duel = await Duel.deal(stage, [HOPELESS, LAST_CARD])

    question = await stage.say(duel.cili, duel.group, "/stop", disguise="anonymous admin")
    await stage.press(duel.cili, question, next(b for b in question.buttons if b.style == "danger"))

    assert "Cili stopped a rated game." in texts(stage, duel.anna, duel.group)
    ending, ratings = await duel.finish()
    assert ("Béla wins!" in ending, ratings) == (True, [1520, 1480])


async def test_a_game_that_computers_finished_falls_under_the_days_limit_of_points(stage):
    duel = await Duel.deal(stage, ["9B 10B KB UB 9L 9A", "9H 8H 8L 8A UH UA"])

    await stage.press(duel.cili, await stage.say(duel.cili, duel.group, "/stop"), "Stop the game")

    limited = stage.read(lambda session: session.exec(select(SeasonGame.is_limited)).all())
    assert limited == [True, True]


async def test_the_computer_plays_a_kicked_players_whole_best_of_three(stage):
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await stage.say(anna, group, "/challenge Béla bo3", mention=[bela])
    await tap(stage, bela, group, "Accept")
    await play.open_hand(stage, anna, group)
    match_id = play.match_of(stage, anna).id

    await kick(stage, anna, group, bela, FROM_THE_GAME)
    await play.play_out(stage, users, group)

    seats = stage.read(play.queries.view, match_id).seats
    assert {seat.place: seat.wins for seat in seats}[1] == 2


async def test_computers_finish_the_whole_of_a_best_of_three_that_is_stopped(stage):
    admin, bela, cili = users = stage.people(3, started=True)
    group = stage.group(users)
    await stage.say(bela, group, "/challenge Cili bo3", mention=[cili])
    await tap(stage, cili, group, "Accept")
    match_id = play.match_of(stage, bela).id
    await stage.write(credit_moves, match_id)

    await stage.press(admin, await stage.say(admin, group, "/stop"), "Stop the game")
    await stage.restart()
    await stage.until(lambda: stage.read(play.queries.view, match_id).is_over)

    seats = stage.read(play.queries.view, match_id).seats
    assert {seat.place: seat.wins for seat in seats}[1] == 2


async def test_an_unrated_game_needs_no_question_and_its_kicked_host_cannot_stop_it(stage):
    admin, bela, cili = users = stage.people(3)
    group = stage.group(users)
    lobby = await play.open_table(stage, [bela, cili], group)
    for label in ("Add computer", "Start"):
        await stage.press(bela, lobby, label)
    taunt = stage.telegram.say(bela, group, "You cannot stop me")

    await stage.say(admin, group, "/kick", reply_to=taunt)

    assert "Anna took Béla out of the game." in texts(stage, cili, group)
    assert (await stage.say(bela, group, "/stop")).text.startswith("Only an admin")
    assert play.match_of(stage, cili).status is Status.PLAYING


async def test_a_player_is_kicked_from_a_side_table_and_hears_it_in_private(stage):
    anna, bela, cili, dani = users = stage.people(4, started=True)
    group = stage.group(users)
    await play.deal(stage, [anna, bela], group)
    await stage.say(cili, group, "/play")
    for user in (cili, dani):
        await enter(stage, user, group, "Another table")
    await tap(stage, cili, group, "Start")

    await kick(stage, anna, group, dani, FROM_THE_GAME)

    assert "An admin took you out." in texts(stage, dani)
    assert play.panel_of(stage, cili)
    assert play.panel_of(stage, bela, group)


async def test_neither_a_kick_nor_a_bar_decides_a_tournament_under_way(stage):
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await stage.say(anna, group, "/tournament now swiss")
    for user in users:
        await enter(stage, user, group, "Ready")
    await stage.advance(181)

    question = await kick(stage, anna, group, bela)
    assert "Nobody can be taken out of a tournament’s game." in question.text
    assert "You can call the tournament off" in question.text
    await stage.press(anna, question, "Bar for good")
    await stage.restart()

    assert play.match_of(stage, anna).id == play.match_of(stage, bela).id
    assert play.panel_of(stage, bela)

    await stage.say(anna, group, "/tournaments")
    await tap(stage, anna, group, "Call it off", "Yes, call it off")
    assert "Anna called a tournament off." in texts(stage, bela, group)


async def test_a_command_that_names_nobody_says_how_to(stage):
    (anna,) = users = stage.people(1)
    group = stage.group(users)

    usage = await stage.say(anna, group, "/kick")

    assert "as a reply to a player’s message" in usage.text
    assert "as a reply" in (await stage.say(anna, group, "/kick", reply_to=usage)).text
    assert "is new to me" in (await stage.say(anna, group, "/kick @nobody_here")).text
    assert "belongs in a group" in (await stage.say(anna, anna.private, "/kick")).text
