"""A client with no Telegram in it follows a match by its id, beside the chat."""

import re
from dataclasses import fields, is_dataclass
from random import Random

import pytest

from core import choices
from core.cards import Card
from ladder.matches.models import EndReason, Status
from ladder.refusal import RefusedError
from tests.harness import play
from tests.tgbot.test_outages import telegram_is_down
from tgbot.matches.submissions import ForTurn, Make


class Client:
    def __init__(self, running, player_id=None):
        self.running, self.player_id, self.views = running, player_id, []
        running.subscribe(player_id, self._show)

    def _show(self, view):
        self.views.append(view)
        if self.is_on_turn:
            self.running.was_shown(view.match.prompt)

    @property
    def is_on_turn(self):
        view = self.views[-1]
        return bool(view.holding and view.holding.view.on_turn and not view.ending)

    async def move(self, rng):
        view = self.views[-1]
        move = choices.random_move(view.holding.view, rng)
        await self.running.submit(self.player_id, Make(ForTurn(view.turn), move))


def values_in(value):
    """All that can be reached from it, but for the rules, which name every card."""
    yield value
    if type(value).__name__ in ("Rules", "RoleTable", "Table") or isinstance(value, Card | str):
        return
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, tuple | list | frozenset):
        for each in value:
            yield from values_in(each)


async def table_and_clients(stage):
    """In a cluster, the clients are at a worker that has none of the match's chats."""
    users = stage.people(2)
    group = stage.group(users)
    await play.deal(stage, users, group, "hungarian")
    for _ in range(3):
        await play.tap_once(stage, users, group)
    app = min(stage.apps, key=lambda app: app.services.share.has(group.id))
    assert len(stage.apps) == 1 or not app.services.share.has(group.id)
    match = play.match_of(stage, users[0])
    running = await app.matches.follow(match.id)
    return users, group, [Client(running, seat.person.id) for seat in match.seats], Client(running)


async def test_two_seats_and_a_watcher_follow_a_match_from_mid_game_to_its_ending(stage):
    users, group, seats, watcher = await table_and_clients(stage)
    rng, match_id, addresses = (
        Random(0),
        watcher.running.match.id,
        {group.id, *(u.id for u in users)},
    )
    assert watcher.views[0].match.turn > 1

    for number in range(2000):
        if watcher.views[-1].ending:
            break
        state = play.game_of(stage, match_id).state
        for client, own in zip([*seats, watcher], [*state.hands, ()], strict=True):
            view = client.views[-1]
            assert (view.holding.view.hand if view.holding else ()) == own
            hidden = {*state.stock, *(c for hand in state.hands for c in hand)} - set(own)
            played = {each for each in values_in(view.match.game.history) if isinstance(each, Card)}
            assert not {c for c in values_in(view) if isinstance(c, Card)} & (hidden - played)
        if number % 5:
            await next(client for client in seats if client.is_on_turn).move(rng)
            await stage.settle()
        else:
            await play.tap_once(stage, users, group, rng)

    for client in (*seats, watcher):
        ending = client.views[-1].ending
        assert (ending.match.status, ending.match.ending) == (Status.FINISHED, EndReason.PLAYED_OUT)
        assert len(ending.changes) == 2
        assert [view.ending for view in client.views].count(ending) == 1
        assert not addresses & set(map(int, re.findall(r"-?\d+", repr(client.views))))
    assert " wins!" in stage.last(users[0], group).text
    assert not any(len(app.matches) for app in stage.apps)


async def test_a_finished_match_gives_its_ending_and_takes_no_move(stage):
    users, group, seats, watcher = await table_and_clients(stage)
    await play.play_out(stage, users, group)

    late = Client(await stage.app.matches.follow(watcher.running.match.id), seats[0].player_id)

    assert late.views[0].ending == watcher.views[-1].ending
    with pytest.raises(RefusedError):
        await late.running.submit(late.player_id, Make(ForTurn(1), None))


async def test_an_outage_of_telegram_does_not_stop_the_clock_of_whoever_plays_elsewhere(stage):
    _, _, seats, watcher = await table_and_clients(stage)
    stage.telegram.faults.outage = True
    await stage.until_cut_off()
    turn = watcher.views[-1].match.turn
    while watcher.views[-1].match.turn == turn:
        await next(client for client in seats if client.is_on_turn).move(Random(0))

    await telegram_is_down(stage, 62)

    assert sum(seat.timeouts for seat in watcher.views[-1].match.seats) == 1
