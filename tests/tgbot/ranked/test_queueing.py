from ladder import play, players
from ladder.matches.models import Kind
from ladder.ranked import queue
from ladder.ratings import sanctions, stored
from ladder.ratings.tally import Figures
from tests.harness.play import arrange, deal, match_of, mover, panel_of, play_out
from tests.harness.stage import has_button


async def enqueue(stage, user, *choices):
    menu = await stage.say(user, user.private, "/ranked")
    for label in choices:
        await stage.press(user, menu, label)
    return await stage.press(user, menu, "Find a match")


async def ready(stage, *users):
    for user in users:
        await stage.press(user, stage.find(user, user.private, "Ready"), "Ready")


async def start_duel(stage, *users):
    for user in users:
        await enqueue(stage, user)
    await ready(stage, *users)


async def resign(stage, user):
    for _ in ("ask", "confirm"):
        await stage.press(user, panel_of(stage, user), "Resign")


async def finish(stage, users):
    await arrange(stage, users[0], ["9H", "10L KL"], "8H")
    winner = mover(stage, users)
    await play_out(stage, users)
    return winner


def newest(stage, user):
    return stage.last(user, user.private).text


def everything(stage, user):
    return "\n".join(message.text for message in stage.seen(user, user.private))


async def test_two_strangers_queue_press_ready_and_play_for_the_global_ladder(stage):
    anna, bela = users = stage.people(2)
    await enqueue(stage, anna, "Polish")
    assert "Hungarian, Polish" in newest(stage, anna)
    menu = await stage.say(bela, bela.private, "/ranked")
    assert "👤 1 · Hungarian · Table of 2\n👤 1 · Polish · Table of 2" in menu.text
    waiting = stage.last(anna, anna.private)

    await stage.press(bela, menu, "Find a match")
    assert waiting.deleted  # the offer is a new message, because an edit makes no sound
    await ready(stage, anna)
    assert "Ready: 1 of 2" in newest(stage, bela)
    assert match_of(stage, anna) is None
    await ready(stage, bela)

    assert match_of(stage, anna).kind is Kind.RANKED
    assert "Match found" not in everything(stage, anna)
    winner = await finish(stage, users)
    assert f"{winner.first_name} · 1520 (+20)" in newest(stage, anna)
    top = await stage.say(winner, winner.private, "/top")
    assert f"\n{winner.first_name} · 1520? · 1 game\n" in top.text
    assert "No rank yet: 4 more opponents to meet." in top.text


async def test_a_table_of_four_waits_for_the_fourth_across_a_restart(stage):
    *three, last = users = stage.people(4)
    for user in three:
        await enqueue(stage, user, "Table of 4", "Table of 2")
    assert "👤 2 · Hungarian · Table of 4" in newest(stage, three[0])
    await stage.restart(down_for=120)
    await enqueue(stage, last, "Table of 4")
    await ready(stage, *three)
    await stage.restart(down_for=120)
    await ready(stage, last)
    assert all(panel_of(stage, user) for user in users)


async def test_who_does_not_show_up_cools_down_and_who_did_keeps_their_place(stage):
    anna, bela, cili = stage.people(3)
    await enqueue(stage, anna)
    await enqueue(stage, bela)
    offer = stage.last(bela, bela.private)
    await ready(stage, anna)
    await stage.advance(61)
    assert "You keep your place" in newest(stage, anna)
    assert "You were not ready" in newest(stage, bela)
    assert (await stage.press(bela, offer, "Ready")).text == "That table is no longer on offer."
    assert (await enqueue(stage, bela)).text == "You can queue again in 10 min."
    await enqueue(stage, cili)
    assert has_button(stage.last(anna, anna.private), "Ready")


async def test_resigning_at_once_pays_nobody_and_ready_says_when_a_pair_has_met_too_often(stage):
    anna, bela = users = stage.people(2)
    for _ in range(3):
        await start_duel(stage, anna, bela)
        await resign(stage, bela)
        assert "earns no rating" in everything(stage, anna)
        assert "You left a ranked match" in everything(stage, bela)
        await stage.restart(down_for=2400)
    for user in users:
        await enqueue(stage, user)
    assert "This game will be unrated" in newest(stage, anna)
    assert "declining it costs nothing" in newest(stage, anna)
    await stage.press(anna, stage.last(anna, anna.private), "Decline")
    assert "with no cooldown" in newest(stage, anna)
    await stage.press(anna, stage.last(anna, anna.private), "Find a match")
    assert "Match found" in newest(stage, anna)


async def test_a_lone_player_can_practise_and_is_let_go_after_15_minutes(stage):
    (anna,) = stage.people(1)
    await enqueue(stage, anna)
    waiting = stage.last(anna, anna.private)
    await stage.press(anna, waiting, "Practise")
    assert match_of(stage, anna).kind is Kind.PRACTICE
    await stage.say(anna, anna.private, "/stop")
    await stage.advance(14 * 60)
    assert not waiting.deleted
    await stage.advance(61)
    assert waiting.deleted
    assert "No table came together in 15 min" in newest(stage, anna)
    await stage.press(anna, stage.last(anna, anna.private), "Find a match")
    assert "Looking for a match" in newest(stage, anna)


async def test_an_alert_leads_to_a_table_in_one_tap(stage):
    anna, bela = stage.people(2)
    await stage.press(anna, await stage.say(anna, anna.private, "/ranked"), "Tell me")
    await enqueue(stage, bela)
    assert "Someone is waiting" in newest(stage, anna)
    await stage.press(anna, stage.last(anna, anna.private), "Find a match")
    assert "Match found" in newest(stage, bela)


async def test_leaving_the_queue_gives_the_menu_back_and_others_see_it(stage):
    anna, bela = stage.people(2)
    await enqueue(stage, anna, "Polish", "Hungarian")
    await enqueue(stage, bela)
    assert "👤 1 · Polish" in newest(stage, bela)
    waiting = await stage.say(anna, anna.private, "/ranked")
    await stage.press(anna, waiting, "Leave the queue")
    assert [m.button("✓ Polish").label for m in stage.seen(anna, anna.private)] == ["✓ Polish"]
    assert "Nobody else is waiting" in newest(stage, bela)


async def test_in_a_group_ranked_points_to_the_private_chat(stage):
    (anna,) = users = stage.people(1)
    pointer = await stage.say(anna, stage.group(users), "/ranked")
    forged = await stage.answered(stage.telegram.send_data(anna, pointer, "1|rj"))
    assert forged.text == "Let’s do that in private."
    assert has_button(await stage.follow(anna, pointer.buttons[0].url), "Find a match")


async def test_distant_ratings_meet_by_themselves_once_the_range_has_widened(stage):
    anna, bela = stage.people(2)
    await stage.say(anna, anna.private, "/start")
    strong = {stage.read(players.known, anna.id).id: Figures(1700, 1700, 50, stage.clock.now(), ())}
    await stage.write(lambda tx: stored.save(tx.session, "global/hungarian", strong))
    await enqueue(stage, anna)
    await enqueue(stage, bela)
    await stage.advance(20)
    assert "Looking for a match" in newest(stage, anna)
    await stage.advance(11)
    assert "Match found" in newest(stage, anna)


async def test_the_practice_game_makes_way_for_the_match(stage):
    anna, bela = stage.people(2)
    await enqueue(stage, anna)
    await stage.press(anna, stage.last(anna, anna.private), "Practise")
    await enqueue(stage, bela)
    await ready(stage, bela)
    assert "Ready stops your practice game" in everything(stage, anna)
    assert "practice" not in everything(stage, bela)
    await stage.advance(2)
    await ready(stage, anna)
    assert sum(has_button(message, "Resign") for message in stage.seen(anna, anna.private)) == 1
    assert "Ranked match" in newest(stage, anna)


def id_of(stage, user):
    return stage.read(players.known, user.id).id


async def test_someone_in_a_timed_game_is_told_why_they_wait_and_is_matched_after_it(stage):
    anna, bela, cili = stage.people(3)
    await enqueue(stage, anna)
    waiting = stage.last(anna, anna.private)
    await deal(stage, [anna, cili], stage.group([anna, cili]))
    await enqueue(stage, bela)
    assert "You are in another timed game" in waiting.text
    assert "Nobody else is waiting" in newest(stage, bela)
    await stage.write(play.leave, match_of(stage, cili).id, id_of(stage, cili))
    await stage.advance(5)
    assert "Match found" in newest(stage, anna)


async def test_the_buttons_of_one_offer_do_not_answer_the_next(stage):
    anna, bela, cili = stage.people(3)
    await enqueue(stage, anna)
    await enqueue(stage, bela)
    first = stage.last(anna, anna.private)
    old_buttons = list(first.buttons)
    await stage.press(bela, stage.last(bela, bela.private), "Decline")
    assert "You declined your match" in newest(stage, bela)
    await enqueue(stage, cili)
    for button in old_buttons:
        assert "no longer on offer" in (await stage.press(anna, first, button)).text
    await ready(stage, cili)
    second = stage.last(anna, anna.private)
    for answer in ("", "Your match has begun."):  # the button as it was first released
        assert (await stage.answered(stage.telegram.send_data(anna, second, "1|rr"))).text == answer


async def test_an_offer_names_the_cooldown_that_this_player_would_get(stage):
    anna, bela = stage.people(2)
    await start_duel(stage, anna, bela)
    await resign(stage, bela)
    await stage.restart(down_for=600)
    await enqueue(stage, anna)
    await enqueue(stage, bela)
    assert "out of the queue for 10 min" in newest(stage, anna)
    assert "out of the queue for 20 min" in newest(stage, bela)


async def test_a_lone_waiter_who_is_banned_is_told_and_loses_the_waiting_screen(stage, league):
    (anna,) = stage.people(1)
    await enqueue(stage, anna)
    league.write(sanctions.set_ban, f"tg:{anna.id}", banned=True)
    await stage.advance(6)
    assert everything(stage, anna) == "You are banned from the ladders, so you have left the queue."


async def test_a_start_clears_the_screens_of_those_who_left_and_calls_the_unready_again(
    stage, league
):
    anna, bela, cili = stage.people(3)
    await enqueue(stage, anna)
    await enqueue(stage, bela)
    await ready(stage, bela)
    await enqueue(stage, cili)
    screens = [stage.last(user, user.private) for user in (anna, bela, cili)]
    await stage.kill()
    league.write(queue.leave, id_of(stage, cili))
    await stage.start()
    assert [screen.deleted for screen in screens] == [True, False, True]
    assert ("Match found" in newest(stage, anna), everything(stage, cili)) == (True, "")
