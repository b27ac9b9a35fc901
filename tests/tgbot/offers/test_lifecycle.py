"""What holds for every kind of offer."""

import pytest

from ladder import players
from ladder.offers import views
from ladder.ratings import sanctions
from tests.harness import play
from tests.harness.company import mentions, seated_with, tap, win_a_game
from tests.tgbot.offers.test_duels import challenge, newest, ranked_match


@pytest.fixture
def club(stage):
    users = stage.people(3, started=True)
    return *users, stage.group(users)


@pytest.fixture
async def rivals(stage):
    users = stage.people(2)
    await ranked_match(stage, users)
    await win_a_game(stage, users)
    return users


def open_offers(stage, user):
    player_id = stage.read(players.known, user.id).id
    return [offer.purpose for offer in stage.read(views.open_of, player_id)]


def pings(stage, user):
    """Every message that has mentioned them, whatever has become of it since."""
    sent = (call for call in stage.telegram.calls if call.method == "sendMessage")
    return sum(f"tg://user?id={user.id}" in call.params["text"] for call in sent)


@pytest.mark.parametrize("met_by", ["the other challenge", "a lobby"])
async def test_a_challenge_closes_when_the_two_are_dealt_a_game_anyway(stage, club, met_by):
    anna, bela, _, group = club
    card = await challenge(stage, anna, bela, group)
    if met_by == "a lobby":
        await play.deal(stage, [anna, bela], group)
    else:
        await stage.press(anna, await challenge(stage, bela, anna, group), "Accept")
    assert (card.text.endswith("together already."), card.buttons) == (True, [])
    assert open_offers(stage, bela) == []


async def test_a_challenge_made_during_their_game_is_for_after_it(stage, club):
    anna, bela, _, group = club
    await play.deal(stage, [anna, bela], group)
    card = await challenge(stage, anna, bela, group)
    await stage.advance(6)
    await win_a_game(stage, [anna, bela], group)
    await stage.press(bela, card, "Accept")
    assert seated_with(stage, anna) == ["Anna", "Béla"]


@pytest.mark.parametrize("why", ["left", "banned"])
async def test_a_challenge_closes_when_its_opponent_cannot_take_it(stage, club, league, why):
    anna, bela, _, group = club
    card = await challenge(stage, anna, bela, group)
    if why == "left":
        stage.telegram.leave(bela, group)
    else:
        league.write(sanctions.set_ban, f"tg:{bela.id}", banned=True)
    await stage.advance(6)
    assert (card.buttons, open_offers(stage, anna)) == ([], [])


@pytest.mark.parametrize("why", ["blocked", "another game"])
async def test_a_rematch_is_called_off_when_the_opponent_cannot_take_it(stage, rivals, why):
    anna, bela = rivals
    await tap(stage, anna, anna.private, "Rematch")
    if why == "blocked":
        stage.telegram.block_bot(bela)
    else:
        others = [bela, *stage.people(1)]
        await play.deal(stage, others, stage.group(others))
    await stage.advance(6)
    assert newest(stage, anna).endswith("somebody can no longer play.")


@pytest.mark.parametrize("next_to_ask", [0, 1])
async def test_either_player_can_offer_a_rematch_that_was_taken_back(stage, rivals, next_to_ask):
    for label in ("Rematch", "Take it back"):
        await tap(stage, rivals[0], rivals[0].private, label)
    asker, asked = rivals[next_to_ask], rivals[1 - next_to_ask]
    await tap(stage, asker, asker.private, "Rematch")
    await tap(stage, asked, asked.private, "Accept")
    assert seated_with(stage, asker) == ["Anna", "Béla"]


async def test_taking_a_rematch_back_twice_earns_a_rest(stage, rivals):
    anna, _ = rivals
    for label in ("Rematch", "Take it back") * 2:
        await tap(stage, anna, anna.private, label)
    assert "again in 10 min" in (await tap(stage, anna, anna.private, "Rematch")).text


async def test_a_rematch_keeps_the_time_that_an_outage_took(stage, rivals):
    anna, bela = rivals
    await tap(stage, anna, anna.private, "Rematch")
    await stage.restart(down_for=330)
    await stage.advance(170)
    assert open_offers(stage, bela) == ["rematch"]
    await stage.advance(15)
    assert "Not everyone answered" in newest(stage, bela)


async def test_a_challenge_names_its_new_end_after_telegram_was_down(stage, club):
    anna, bela, _, group = club
    card = await challenge(stage, anna, bela, group)
    assert "Answer by 18:05" in card.text
    stage.telegram.faults.outage = True
    await stage.until_cut_off()
    await stage.advance(330)
    stage.telegram.faults.outage = False
    await stage.advance(60)
    assert "Answer by 18:1" in card.text


async def test_a_long_outage_closes_offers_and_the_queue_at_no_cost(stage, club):
    anna, bela, cili, group = club
    card = await challenge(stage, anna, cili, group)
    for user in (anna, bela):
        await stage.press(user, await stage.say(user, user.private, "/ranked"), "Find a match")
    assert open_offers(stage, anna) == ["challenge", "queue"]

    await stage.restart(down_for=660)

    assert (card.buttons, open_offers(stage, anna)) == ([], [])
    (notice,) = stage.seen(bela, bela.private)
    assert "out of service" in notice.text
    await stage.press(bela, notice, "Find a match")
    assert "Looking for a match" in newest(stage, bela)


async def test_a_refusal_earns_a_rest_that_grows_and_binds_only_the_refused(stage, club):
    anna, bela, _, group = club
    for minutes in (10, 40):
        await stage.press(bela, await challenge(stage, anna, bela, group), "Decline")
        assert f"again in {minutes} min" in (await challenge(stage, anna, bela, group)).text
        await stage.advance(600)
    assert pings(stage, bela) == 2
    await stage.press(bela, await challenge(stage, bela, anna, group), "Decline")
    assert mentions(await challenge(stage, anna, bela, group), bela)


async def test_being_forgotten_ends_no_rest(stage, club):
    anna, bela, _, group = club
    await stage.press(bela, await challenge(stage, anna, bela, group), "Decline")
    await stage.press(anna, await stage.say(anna, anna.private, "/forget"), "Forget me")
    assert "again in 10 min" in (await challenge(stage, anna, bela, group)).text


async def test_a_repeated_challenge_mentions_nobody_again(stage, club):
    anna, bela, _, group = club
    card = await challenge(stage, anna, bela, group)
    for words in ("", "3"):
        assert "still open" in (await challenge(stage, anna, bela, group, words)).text
    assert ("Best of 3\n" in card.text, pings(stage, bela)) == (True, 1)


async def test_challenging_two_people_in_turn_comes_to_a_rest(stage, club):
    anna, bela, cili, group = club
    for opponent in (bela, cili) * 5:
        await challenge(stage, anna, opponent, group)
    assert (pings(stage, bela), pings(stage, cili)) == (2, 2)


async def test_rematch_and_leave_mentions_the_others_once(stage, club):
    anna, bela, _, group = club
    await play.deal(stage, [anna, bela], group)
    await win_a_game(stage, [anna, bela], group)
    before = pings(stage, bela)
    for label in ("Rematch", "Leave") * 3:
        await tap(stage, anna, group, label)
    assert pings(stage, bela) == before + 1


async def test_a_record_is_sent_to_a_group_once(stage, club):
    anna, bela, cili, group = club
    await play.deal(stage, [anna, bela], group)
    await win_a_game(stage, [anna, bela], group)
    for user in (cili, cili, anna):
        press = await tap(stage, user, group, "Record")
        await stage.advance(60)
    assert press.text == "That record is in this chat already."
    assert sum(call.method == "sendDocument" for call in stage.telegram.calls) == 1


async def test_a_second_tap_on_decline_is_not_refused(stage, club):
    anna, bela, _, group = club
    card = await challenge(stage, anna, bela, group)
    decline = card.button("Decline")
    assert [(await stage.press(bela, card, decline)).text for _ in range(2)] == ["", ""]


async def test_another_table_opens_the_variant_that_each_asked_for(stage):
    anna, bela, cili, dani = users = stage.people(4, started=True)
    group = stage.group(users)
    await play.deal(stage, [cili, dani], group)
    await stage.say(anna, group, "/play standard")
    await stage.say(bela, group, "/play romanian")
    await stage.restart()
    for user in (anna, bela, anna):
        await tap(stage, user, group, "Another table")
    assert [play.match_of(stage, u).rules.name for u in (anna, bela)] == ["standard", "romanian"]
    assert (seated_with(stage, anna), open_offers(stage, anna)) == (["Anna"], [])


async def test_the_offer_of_another_table_follows_the_deal_and_goes_with_the_game(stage, club):
    anna, bela, cili, group = club
    await play.deal(stage, [anna, bela], group)
    await win_a_game(stage, [anna, bela], group)
    lobby = await stage.say(cili, group, "/play")
    await tap(stage, anna, group, "Rematch")
    offer = stage.find(anna, group, "Sit there")

    await stage.press(bela, lobby, "Join")
    await stage.press(cili, lobby, "Start")
    assert offer.text.startswith("A game is already going on here")
    assert [button.label for button in offer.buttons] == ["Deal me in next", "Another table"]
    assert open_offers(stage, anna) == ["other_table"]

    await win_a_game(stage, [bela, cili], group)
    assert (offer.deleted, open_offers(stage, anna)) == (True, [])
