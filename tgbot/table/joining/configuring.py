"""What a button on a lobby's pages of rules changes, in the chat or at the live table."""

from enum import Enum

from core.rules import Rules, RulesError
from core.variants import VARIANTS
from ladder.matches import lobby
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError
from tgbot.language import phrase
from tgbot.rules import picker
from tgbot.runtime.store import Store
from tgbot.table.buttons.actions import Configure
from tgbot.table.screens.lobby import RATED


class Refusal(Enum):
    NO_SUCH_RULE = phrase("This variant does not have that rule.")


async def configure(
    store: Store, match: MatchView, player_id: int, action: Configure
) -> Rules | None:
    """Returns the rules that were chosen, if the button is one of the house rules."""
    rules, variant, rated, seconds = None, None, None, None
    if action.key == RATED:
        rated = bool(action.value)
    elif action.key == picker.VARIANT and action.value in VARIANTS:
        variant = action.value
    elif action.key == picker.CLOCK:
        seconds = picker.chosen_clock(action.value)
    else:
        try:
            rules = picker.chosen_rules(match.rules, action.key, action.value)
        except RulesError:
            raise RefusedError(Refusal.NO_SUCH_RULE) from None
    await store.write(
        lobby.configure,
        match.id,
        player_id,
        rules=rules,
        variant=variant,
        rated=rated,
        turn_seconds=seconds,
    )
    return rules
