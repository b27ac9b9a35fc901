import pytest

from tests.harness import play
from tests.harness.game import Game


@pytest.fixture
def make_game(make_stage):
    """Three at a Hungarian table, Anna to play a 🔔 or an VIII, unless told otherwise."""

    async def make(
        hands=("9B OB KL 7B", "9H 10B KH 7H", "9A 10A KA AA"),
        pile="8B",
        stock="8L 9L 10L OL AL UL 8H 10H OH AH",
        *,
        variant="",
        options=None,
        private=False,
        kind="supergroup",
        **details,
    ):
        stage = await make_stage(**details)
        users = stage.people(len(hands), started=private)
        group = stage.group(users, kind=kind)
        await play.deal(stage, users, group, variant, private=private, options=options)
        game = Game(stage, users, group, play.match_of(stage, users[0]).id)
        await stage.advance(45 if stage.paced else 0)  # The deal has borrowed from this minute.
        await game.arrange(list(hands), pile, stock)
        return game

    return make


@pytest.fixture
async def game(make_game):
    return await make_game()
