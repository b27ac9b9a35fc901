import json
import re
from datetime import timedelta

import pytest
from sqlmodel import select

from core import read_record, replay
from core.cards import HUNGARIAN
from core.history import NewHand, Played
from core.variants import VARIANTS
from core.views import public_view
from ladder.seasons.models import Season
from tests.harness.play import deal, game_of, match_of, panel_of, play_out
from tgbot.language import speak
from tgbot.language.cards import card_name


class PublicEye:
    """Fails if the group was shown a card that nobody has laid on the pile."""

    def __init__(self, stage, group, match_id):
        self._stage, self._group, self._match_id = stage, group, match_id
        self._laid, self._checked = set(), 0
        self.cards_seen = 0

    def __call__(self):
        for event in public_view(game_of(self._stage, self._match_id)).history:
            if isinstance(event, NewHand):
                self._laid.add(event.starter)
            elif isinstance(event, Played):
                self._laid.update(event.play.cards)
        allowed = {card_name(card, HUNGARIAN, speak("en")) for card in self._laid}
        for content in self._group.shown[self._checked :]:
            text = " ".join([content.text, *(button.label for button in content.buttons)])
            cards = re.findall(r"(?:🍃|❤️|🌰|🔔)\s(?:[VIX]+|Alsó|Felső|K|A)\b", text)
            self.cards_seen += len(cards)
            assert set(cards) <= allowed
            assert not any(b.data and b.data.startswith("1|p") for b in content.buttons)
        self._checked = len(self._group.shown)


@pytest.mark.parametrize("seats", [2, 4, 12])
async def test_friends_play_a_rated_game_to_the_end_and_the_ladder_moves(stage, seats):
    users = stage.people(seats)
    group = stage.group(users)
    await deal(stage, users, group)
    eye = PublicEye(stage, group, match_of(stage, users[0]).id)

    await play_out(stage, users, group, each_tap=eye)

    ending = stage.find(users[0], group, "Rematch")
    winner = re.search(r"🏆 (\w+) wins!", ending.text)[1]
    assert re.search(rf"🥇 {winner} · 15\d\d \(\+\d+\)", ending.text)
    assert eye.cards_seen > 10
    assert stage.seen(users[0], group) == [ending]
    top = await stage.say(users[0], group, "/top")
    assert top.text.index(winner) < min(
        top.text.find(u.name) % 9999 for u in users if u.name != winner
    )


@pytest.mark.parametrize("variant", VARIANTS)
async def test_every_variant_is_played_by_buttons_and_its_record_replays(stage, variant):
    users = stage.people(2 if variant == "telaviv" else 3)
    group = stage.group(users)
    await deal(stage, users, group, variant)
    match = match_of(stage, users[0])

    await play_out(stage, users, group)

    await stage.press(users[1], stage.find(users[1], group, "Record"), "Record")
    record = json.loads(stage.last(users[1], group).document.data)
    replayed = replay(read_record(record))
    assert replayed.refused is None
    assert replayed.game.places == game_of(stage, match.id).places
    assert 1 in replayed.game.places
    with_hash = [each.text for each in group.shown if record["commitment"][:16] in each.text]
    assert "On the pile" in with_hash[0]
    assert "Every move" in with_hash[-1]
    assert len(with_hash) <= 3


async def test_a_finished_match_leaves_nothing_behind(stage):
    users = stage.people(3, started=True)
    group = stage.group(users)
    board = await deal(stage, users, group)
    await stage.follow(users[2], board.button("Play in private").url)

    await play_out(stage, users, group)
    await stage.advance(120)

    assert not any(len(app.tables) for app in stage.apps)
    assert (stage.count("live"), stage.count("outbox")) == (0, 0)
    season_closes_at = stage.read(lambda session: session.exec(select(Season.closes_at)).one())
    alarm_at = stage.clock.now() + timedelta(seconds=stage.alarm.timer.when - stage.clock.seconds())
    assert abs(alarm_at - season_closes_at) < timedelta(seconds=1)
    assert "wins!" in stage.last(users[2], users[2].private).text
    assert not any(panel_of(stage, user, group) for user in users)


async def test_play_in_private_is_a_practice_game_against_the_computer(stage):
    (anna,) = stage.people(1)

    panel = await stage.say(anna, anna.private, "/play")
    assert "🤖 Computer" in panel.text
    assert panel.photo
    await play_out(stage, [anna])

    ending = stage.last(anna, anna.private)
    assert "wins!" in ending.text
    assert "(+" not in ending.text
    await stage.press(anna, ending, "Rematch")
    assert panel_of(stage, anna)
