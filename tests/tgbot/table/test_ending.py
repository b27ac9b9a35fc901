import re

from core.shuffle import commitment
from ladder.matches.models import Match
from tests.harness import play


def ending_of(game):
    return game.stage.find(game.users[0], game.group, "Record").text


async def test_one_hand_of_tel_aviv_shows_the_cards_that_decided_it(make_game):
    hands = ["9S", "KH", "6H 7H"]
    game = await make_game(hands, "6S", "", variant="tel aviv", options={"series_to": 0})

    await game.tap(game.users[0], "▸ ♠️ 9")

    assert "🥈 Béla · 1 card" in ending_of(game)
    assert "🥉 Cili · 2 cards" in ending_of(game)
    assert "points" not in ending_of(game)


async def test_a_series_shows_points_and_says_that_fewer_are_better(make_game):
    game = await make_game(["9S", "KH", "6H 7H"], "6S", "", variant="tel aviv")
    await game.stage.write(_near_the_limit, game.id)

    await game.tap(game.users[0], "▸ ♠️ 9")

    assert re.search(r"🥈 Cili · \d+ points.*\n🥉 Béla · \d+ points", ending_of(game))
    assert "Fewer points are better." in ending_of(game)


async def test_a_removal_is_told_apart_from_a_resignation(game):
    anna, _, cili = game.users
    await game.tap(cili, "Resign", "Resign")

    while not game.match.is_over:
        if play.is_on_turn(game.panel(anna)):
            await play.tap_once(game.stage, [anna], game.group)
        else:
            await game.stage.advance(game.match.turn_seconds)

    assert "Béla · timed out" in ending_of(game)
    assert "Béla: removed after missing 3 turns in a row." in ending_of(game)
    assert "Cili · resigned" in ending_of(game)
    assert "left the game" not in ending_of(game)


async def test_a_best_of_three_shows_wins_and_the_hash_of_every_game(make_game):
    hands = ["9B", "8H 10H"]
    game = await make_game(hands, "8B", "")
    await game.stage.write(lambda tx: setattr(tx.session.get(Match, game.id), "best_of", 3))
    hashes = []

    for seed in ("aa", "bb"):
        await game.arrange(hands, "8B")
        await game.stage.write(_reseed, game.id, seed)
        hashes.append(commitment(seed)[:8])
        await game.tap(game.users[0], "▸ 🔔 IX")

    assert "🥇 Anna · 2 wins" in ending_of(game)
    assert "🔒" not in ending_of(game)
    stage, anna = game.stage, game.users[0]
    await stage.press(anna, stage.find(anna, game.group, "Record"), "Record")
    assert re.findall(r"🔒 (\w{8})", stage.last(anna, game.group).text) == hashes


def _reseed(tx, match_id, seed):
    loaded = play.LoadedMatch.load(tx.session, match_id)
    loaded.game.state.seed = seed
    loaded.save(tx)


def _near_the_limit(tx, match_id):
    loaded = play.LoadedMatch.load(tx.session, match_id)
    loaded.replace_game(loaded.game._replace(series_to=500, scores=((0, 499, 0),)))
    loaded.save(tx)
