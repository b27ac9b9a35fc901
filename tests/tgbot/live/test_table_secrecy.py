"""Two matches take the same turns, and differ in all the cards that one viewer cannot see.

Their sockets are compared byte for byte after every step. Each view holds the time of its sending.
"""

import re
from collections import Counter
from random import Random

import pytest

from core import choices, drafts, player_view
from core.drafts import Draft
from core.moves import DRAW, Play
from core.variants import VARIANTS
from ladder.matches.loaded import LoadedMatch
from tests.harness import play
from tests.tgbot.matches.test_secrecy import (
    VIEWER,
    draws_in_secret,
    goes_on,
    some_turn,
    with_other_hidden_cards,
)

TURNS = 14
ASIDE = re.compile(r'{"type": ?"(heartbeat|places)"')


class Twin:
    def __init__(self, stage, match_id, seats, watcher):
        self.stage, self.id, self.seats = stage, match_id, seats
        self._viewers = seats[VIEWER], watcher

    @property
    def game(self):
        return play.game_of(self.stage, self.id)

    async def put(self, game, *, is_new_turn=False):
        def replace_game(tx):
            loaded = LoadedMatch.load(tx.session, self.id)
            loaded.replace_game(game)
            if is_new_turn:
                loaded.match.turn += 1
                loaded.start_turn(tx.now)
            loaded.save(tx)

        await self.stage.app.services.store.write(replace_game)
        await self.stage.idle()

    async def bytes(self):
        """But for the match's own number, the answers to heartbeats, and the word of its twin."""
        await self.stage.idle()
        for table in (*self.seats, *self._viewers):
            await table.heartbeat()
        return [
            [re.sub(r'"(id":\d+|start":"\w+")', "", t) for t in texts if not ASIDE.match(t)]
            for texts in (viewer.client.texts for viewer in self._viewers)
        ]

    async def ponder(self, turn):
        """A rival does what they can in secret. Returns the moves that are left to make."""
        game = self.game
        view, table = player_view(game, game.turn), self.seats[game.turn]
        for card in choices.next_cards(view)[:1]:
            if isinstance(drafts.pick(view, Draft(), card, 1), Draft):
                await table.ask("pick", card=card.code, nth=1)
        if turn[0] == DRAW and draws_in_secret(game, turn) and not view.public.exposed:
            await table.ask("move", move="draw")
            return turn[1:]
        return turn

    async def finish(self, seat, moves):
        for move in moves:
            plain = move._replace(call=False) if isinstance(move, Play) else move
            assert "text" not in await self.seats[seat].ask("move", move=str(plain))
        if self.game.state.drawn:
            await self.seats[seat].ask("move", move="pass")


@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_sockets_bytes_do_not_depend_on_hidden_cards(live_stage, open_socket, variant):
    stage, rng, met = live_stage, Random(variant), Counter()
    *users, onlooker = stage.people(4)
    ids = []
    for _ in range(2):
        group = stage.group([*users, onlooker])
        await play.deal(stage, users, group, variant, options={"play_after_draw": True})
        ids.append(play.match_of(stage, users[0]).id)
    real, twin = twins = [Twin(stage, each, [None], None) for each in ids]
    for each in twins:
        await each.put(real.game, is_new_turn=True)
    real, twin = twins = [
        Twin(stage, each, [await open_socket(user, each) for user in users], watcher)
        for each, watcher in [(each, await open_socket(onlooker, each)) for each in ids]
    ]

    for _ in range(TURNS):
        game, before = real.game, await real.bytes()
        turn = some_turn(game, rng)
        if not goes_on(game, turn):
            break
        other = with_other_hidden_cards(game, turn, rng)
        await twin.put(other)
        left = [turn if game.turn == VIEWER else await each.ponder(turn) for each in twins]
        assert await real.bytes() == await twin.bytes() == before
        await stage.advance(rng.choice([1, 4]))
        for each, moves in zip(twins, left, strict=True):
            await each.finish(game.turn, moves)
        assert await real.bytes() == await twin.bytes() != before
        met["a secret draw in one of the two"] += left[0] != left[1]
        met["other hands"] += other.state.hands != game.state.hands
    assert min(met.values()) >= 1, met
