from dataclasses import replace

import pytest
from telegram.constants import MessageLimit

from core import history
from core.cards import parse_cards
from core.drafts import Draft
from core.moves import Play
from core.pending import Attack, Skip
from core.rules import make_rules
from core.variants import VARIANTS
from core.views import player_view
from ladder import players
from ladder.maintenance import LONGEST_LINE
from ladder.matches.loaded import LoadedMatch
from ladder.matches.lobby import Setup, deal_at_once
from ladder.matches.models import Kind
from tests.harness import play
from tests.harness.clock import START
from tgbot.language import CODES, speak
from tgbot.language.text import NAME_LENGTH, length
from tgbot.matches.projections import Holding, Projection
from tgbot.rules.explain import rules_page
from tgbot.sandbox.messaging import MAX_EPHEMERAL_TEXT
from tgbot.table.screens.panels.turn_panel import Panel

TOAST = 200


@pytest.mark.parametrize("code", CODES)
def test_every_rules_page_fits_one_message_with_every_option_changed(code):
    for variant in VARIANTS:
        usual = make_rules(variant)
        changed = usual
        for option, offer in usual.offers.items():
            changed = changed.making_room(
                option, next(v for v in offer.values if v != offer.default)
            )
        for rules in (usual, changed):
            assert length(rules_page(rules, speak(code))) <= MessageLimit.MAX_TEXT_LENGTH


async def test_every_refusal_fits_a_toast(stage):
    refusals = stage.app.routes.reasons.values()

    for language in map(speak, CODES):
        longest = {"n": 1000, "command": "/play@" + "b" * 32, "line": "x" * LONGEST_LINE}
        longest["time"] = "2027-12-31 23:59 UTC"
        said = [language.say(each, **longest) for each in refusals]
        assert max(map(length, said)) <= TOAST


@pytest.mark.parametrize(
    ("variant", "pending", "run"),
    [
        ("hungarian", Attack(24), "OL OH OA OB OL OH OA 7B"),
        ("hungarian", Skip(1), "OL OH OA OB OL OH OA AB"),
        ("standard", Skip(8), "10S 10H 10D 10C 10S 10H 10D 4C"),
    ],
)
def test_the_longest_panel_fits_an_ephemeral_message(database, variant, pending, run):
    """A full table of namesakes with a note each, long plays, a long pick and a warning."""
    rules, cards = make_rules(variant), parse_cards(run)
    seats = rules.max_players
    with database.write(lambda: START) as tx:
        profiles = [players.Profile(n + 1, "W" * NAME_LENGTH) for n in range(seats)]
        ids = [players.meet(tx, profile).id for profile in profiles]
        setup = Setup(kind=Kind.GROUP, rules=rules, turn_seconds=24 * 3600, rated=False)
        match = deal_at_once(tx, setup, ids)
        hand = player_view(LoadedMatch.load(tx.session, match.id).game, 0)
    view = hand.public._replace(
        turn=0,
        pile=cards,
        pending=pending,
        counts=(10,) * seats,
        misses=(5 if rules.variant.skips_add_up else 0,) * seats,
        called=frozenset(() if rules.variant.skips_add_up else range(seats)),
        log=history.played(seats - 1, Play(cards), None) * 2,
    )
    hand = hand._replace(public=view, hand=cards * 2)
    match = replace(match, seats=tuple(replace(seat, timeouts=1) for seat in match.seats))

    for code in CODES:
        holding = Holding(hand, Draft(cards, (1,) * len(cards)), is_announced=False)
        text = Panel(Projection(match, holding), speak(code)).in_group().text
        assert length(text) <= MAX_EPHEMERAL_TEXT, code


@pytest.mark.parametrize(("private", "label"), [(False, "♠️ A → "), (True, "→ ")])
async def test_a_request_in_words_has_a_row_to_itself(stage, private, label):
    users = stage.people(2, started=private)
    group = stage.group(users)
    await play.deal(stage, users, group, "standard", private=private)
    await play.arrange(stage, users[0], ["AS 9H 9D", "5C 6C"], "8S")
    panel = play.panel_of(stage, users[0], group)
    await stage.press(users[0], panel, "♠️ A" if private else "More")

    assert [label + "any other suit"] in [[button.label for button in row] for row in panel.rows]
