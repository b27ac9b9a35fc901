"""The last few things that happened at a table."""

from collections.abc import Collection, Sequence

from core import history
from core.moves import Play
from core.pending import Attack
from core.roles import AsksSuit
from core.views import PublicView
from tgbot.language import Language
from tgbot.language.cards import request_label, short_card_list
from tgbot.language.text import lines

# These leave an attack as it is.
_ASIDES = (history.Called, history.Caught, history.DoubleMakao, history.WentOut)


def story(
    view: PublicView,
    names: Sequence[str],
    language: Language,
    most: int = 3,
    timed_out: Collection[int] = (),
) -> str | None:
    """`timed_out` are the seats that the table resigned for."""

    events = view.history

    def tell(index: int) -> str | None:
        event = events[index]
        if isinstance(event, history.Played):
            return _tell_play(event, events[:index], view, names[event.seat], language)
        if isinstance(event, history.Resigned) and event.seat in timed_out:
            return language.say("{name} ran out of time and lost the seat", name=names[event.seat])
        return _tell(event, view, names, language)

    return lines(*map(tell, range(len(events))[-most:])) or None


def request_of(play: Play, view: PublicView, language: Language) -> str | None:
    if play.ask is None:
        return None
    # After a new deal the roles may differ, but a rank is asked for only by a card that always can.
    asks = view.table.roles[play.cards[-1]].asks
    of_suit = asks is None or isinstance(asks, AsksSuit)
    return request_label(play.ask, of_suit=of_suit, deck=view.rules.deck, language=language)


def play_label(play: Play, view: PublicView, language: Language) -> str:
    """ "🍃 Felső → ❤️" """
    label = short_card_list(play.cards, view.rules.deck, language)
    if request := request_of(play, view, language):
        label += f" → {request}"
    elif play.attack:
        label += f" ⚔️ +{view.table.roles[play.cards[-1]].attack}"
    return label


def _tell_play(
    event: history.Played,
    earlier: Sequence[history.Event],
    view: PublicView,
    name: str,
    language: Language,
) -> str:
    say, cards = language.say, play_label(event.play, view, language)
    role = view.table.roles[event.play.cards[-1]]
    last = next((each for each in reversed(earlier) if not isinstance(each, _ASIDES)), None)
    if event.just_drawn and isinstance(last, history.Drew) and isinstance(last.pending, Attack):
        return say("{name} was saved by the first card: {cards}", name=name, cards=cards)
    if (
        role.cancels
        and isinstance(last, history.Played)
        and last.play.cards[-1].face in role.answers
    ):
        return say("{name} played {cards} and stopped the attack", name=name, cards=cards)
    if role.reverses and len(view.counts) > 2:
        return say("{name} played {cards} and reversed the direction", name=name, cards=cards)
    return say("{name} played {cards}", name=name, cards=cards)


def _tell(
    event: history.Event, view: PublicView, names: Sequence[str], language: Language
) -> str | None:
    match event:
        case history.NewHand(number):
            return language.say("Hand {n} is dealt", n=number) if number > 1 else None
        case history.Reshuffled():
            return language.say("The pile was shuffled into a new stock")
        case history.DeadHand():
            return language.say("The hand was stuck, so the fewest cards win")
        case history.TimeCapped():
            return None
        case history.Caught(seat, by, count):
            return language.count(
                "{catcher} caught {name} without a call: {n} card",
                "{catcher} caught {name} without a call: {n} cards",
                count,
                catcher=names[by],
                name=names[seat],
            )
    return _tell_of(names[event.seat], event, language)


def _tell_of(name: str, event: history.Event, language: Language) -> str:
    match event:
        case history.Drew(count=0) | history.TookAttack(count=0):
            return language.say("{name} found nothing to draw", name=name)
        case history.Drew():
            return language.say("{name} drew a card", name=name)
        case history.TookAttack(count=count):
            return language.count("{name} took {n} card", "{name} took {n} cards", count, name=name)
        case history.Skipped(turns=n):
            return language.count("{name} misses {n} turn", "{name} misses {n} turns", n, name=name)
        case history.WonDeception():
            return language.say("{name} won the deception", name=name)
        case history.Called():
            return language.say("{name} called Makaó", name=name)
        case history.DoubleMakao():
            return language.say("Double Makaó by {name}!", name=name)
        case history.WentOut():
            return language.say("{name} is out of cards", name=name)
        case history.Resigned():
            return language.say("{name} left the game", name=name)
    return language.say("{name} passed", name=name)
