"""What a tap did, in words. A toast is free and instant, so it says what a panel cannot."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from core import choices, drafts
from core.cards import Card, Cards
from core.drafts import Draft
from core.moves import Draw, Play
from core.review.hints import Hint
from core.views import PlayerView, PublicView
from ladder.matches.views import MatchView
from ladder.play import Moved, Shouted
from tgbot.language import Language
from tgbot.language.cards import card_list, card_name, short_card_list
from tgbot.language.text import lines
from tgbot.wording.merits import merit_in_words
from tgbot.wording.names import seat_names
from tgbot.wording.situation import play_or_pass, won_turns
from tgbot.wording.story import play_label

# A toast is gone before more can be read.
_MOST_CARDS_NAMED = 6


def moved(outcome: Moved, view: PublicView, language: Language) -> str:
    """`view` is from before the move."""
    say, move, parts = language.say, outcome.move, []
    if isinstance(move, Play):
        parts.append(say("You played {cards}", cards=play_label(move, view, language)))
        if move.call:
            parts.append(say("Makaó!"))
    if outcome.drawn:
        if outcome.may_play_drawn:
            parts.append(play_or_pass(outcome.drawn[0], view, language))
        else:
            cards = card_list(outcome.drawn, view.rules.deck, language)
            parts.append(say("You drew {cards}", cards=cards))
    if not parts:
        return say("There was nothing to draw.") if isinstance(move, Draw) else say("You passed.")
    return " · ".join(parts)


def what_is_left(outcome: Moved, before: PlayerView, language: Language) -> str | None:
    """A panel in a group may show the old hand for a while, and so would not prompt the call."""
    move, say = outcome.move, language.say
    played = [card.held for card in move.cards] if isinstance(move, Play) else []
    left = (*(Counter(before.hand) - Counter(played)).elements(), *outcome.drawn)
    if not left or not (played or outcome.drawn):
        return None
    deck = before.public.rules.deck
    cards = card_list(deck.sort(left), deck, language)
    if len(left) == 2:
        return say("Two cards left: {cards}. Tap Makaó! with your next play.", cards=cards)
    if len(left) == 1 and isinstance(move, Play) and not move.call:
        return "⚠️ " + say("One card left: {card}. Tap Makaó! now.", card=cards)
    if len(left) == 1:
        return say("One card left: {card}", card=cards)
    if len(left) > _MOST_CARDS_NAMED:
        return language.count("You hold {n} card", "You hold {n} cards", len(left))
    return holding(left, before.public, language)


def holding(hand: Cards, view: PublicView, language: Language) -> str:
    deck = view.rules.deck
    return language.say("You hold {cards}", cards=short_card_list(deck.sort(hand), deck, language))


def who_is_next(match: MatchView, seat: int, language: Language) -> str | None:
    if match.mover is None or match.game is None:
        return None
    if match.mover.number == seat:
        again = language.say("You move again, as soon as the board shows it.")
        return lines(again, won_turns(match.game, language))
    return language.say("Next: {name}", name=seat_names(match, language)[match.mover.number])


def picked(view: PlayerView, draft: Draft, language: Language, *, lights_cards: bool) -> str | None:
    """What is picked so far, and every way to go on."""
    say, deck = language.say, view.public.rules.deck

    def name(card: Card) -> str:
        label = card_name(card, deck, language)
        return say("the other {card}", card=label) if draft.count(card) else label

    if draft.naming:
        return say("Which card does the Joker stand for?")
    if not draft.cards:
        return None if lights_cards else say("Nothing is picked now.")
    endings = drafts.worthwhile_endings(view, draft.cards)
    ways = []
    if following := deck.sort(choices.next_cards(view, draft.cards)):
        names = language.one_of([name(card) for card in following[:4]])
        ways.append(say("add a lit card") if lights_cards else say("add {cards}", cards=names))
    if any(play.attack for play in endings):
        worth = view.public.table.roles[draft.cards[-1]].attack
        ways.append(say("make the next player draw {n}", n=worth))
    if any(play.ask for play in endings):
        ways.append(say("choose what to ask for"))
    if any(not (play.ask or play.attack) for play in endings):
        ways.append(say("tap Play"))
    if not endings:
        ways.append(say("tap Back"))
    cards = short_card_list(draft.cards, deck, language)
    return say("Picked {cards}. Now {ways}.", cards=cards, ways=language.one_of(ways))


def shouted(outcome: Shouted, match: MatchView, cards: int, language: Language) -> str:
    say, names, parts = language.say, seat_names(match, language), []
    if outcome.caught is not None:
        parts.append(say("You caught {name}!", name=names[outcome.caught]))
    elif outcome.is_safe:
        parts.append(say("Makaó! You are safe."))
    elif outcome.spared is not None:
        parts.append(
            say("{name} has a moment left to call. Try again.", name=names[outcome.spared])
        )
    if outcome.announced and (cards == 2 or not parts):
        parts.append(say("Makaó goes with your next play, if it leaves you one card."))
    return lines(*parts) or say("Nothing to call and nobody to catch.")


def hint(advice: Hint, view: PublicView, names: Sequence[str], language: Language) -> str:
    say, move = language.say, advice.move
    if isinstance(move, Play):
        label = play_label(move, view, language)
        suggestion = say("I would play {cards}", cards=label)
        if move.call:
            suggestion += f" · {say('Makaó!')}"
    else:
        suggestion = say("I would draw.") if isinstance(move, Draw) else say("I would pass.")
    listed = partial(short_card_list, deck=view.rules.deck, language=language)
    return lines(f"💡 {suggestion}", merit_in_words(advice.merit, names, listed, language))
