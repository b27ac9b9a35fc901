"""The button that offers to play a league's fixture, wherever that is shown."""

from dataclasses import dataclass

from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button
from tgbot.language import Language


@dataclass(frozen=True)
class PlayFixture(Action, code="tpf"):
    tournament: int
    round: int
    """So that an old message calls nobody whom it does not name."""


def ready_to_play(
    tournament_id: int, round_number: int, language: Language, prefix: str = ""
) -> Button:
    label = prefix + language.say("Ready to play")
    return Button(label, PlayFixture(tournament_id, round_number), "success")
