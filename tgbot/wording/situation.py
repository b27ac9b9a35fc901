"""What lies on the pile, what is pending and what answers it, in words and as a picture."""

from functools import lru_cache, partial

from core import pending as pendings
from core.cards import HUNGARIAN, JOKER, Card, Cards, Deck
from core.choices import playable_cards
from core.moves import ANY_RANK
from core.views import PublicView
from tgbot.delivery.screens import Picture
from tgbot.language import Language
from tgbot.language.cards import any_of, card_name, rank_label, request_label, suit_label
from tgbot.language.text import bold, join, lines
from tgbot.pictures import pending as tokens
from tgbot.pictures.board import BoardPicture, Face, draw_board


def situation(view: PublicView, language: Language) -> str:
    top = bold(card_name(view.top, view.rules.deck, language))
    pile = language.say("On the pile: {card}", card=top)
    if view.over:
        return pile
    return lines(pile, what_to_play(view, language), won_turns(view, language))


def won_turns(view: PublicView, language: Language) -> str | None:
    if not view.extra_turns:
        return None
    return "🎭 " + language.count(
        "{n} won turn left: whoever attacks in it draws the cards themselves",
        "{n} won turns left: whoever attacks in them draws the cards themselves",
        view.extra_turns,
    )


def play_or_pass(card: Card, view: PublicView, language: Language) -> str:
    """To the player who has just drawn `card`."""
    label = card_name(card, view.rules.deck, language)
    if isinstance(view.pending, pendings.Attack):
        return language.say(
            "You drew {card}, which saves you. Play it, or pass and take {n} more.",
            card=label,
            n=view.pending.total - 1,
        )
    return language.say("You drew {card}. Play it or pass.", card=label)


def playable(view: PublicView, language: Language) -> str:
    """Empty if nothing can be played."""
    cards = playable_cards(view)
    if set(cards).issuperset(view.rules.deck.cards):
        return language.say("any card")
    return _any_of(cards, view.rules.deck, language)


@lru_cache(maxsize=2048)
def _any_of(cards: Cards, deck: Deck, language: Language) -> str:
    return any_of(cards, deck, language)


def what_to_play(view: PublicView, language: Language) -> str | None:
    deck = view.rules.deck
    match view.pending:
        case pendings.Attack(total):
            war = language.say("War!") if view.rules.variant.has_wars else None
            return join(" ", ["⚠️", war, _attack(total, view, language)])
        case pendings.Skip(turns):
            return "⏭ " + language.count(
                "Miss {n} turn or answer with {cards}",
                "Miss {n} turns or answer with {cards}",
                turns,
                cards=playable(view, language),
            )
        case pendings.SuitRequest(suit):
            return _request(suit_label(suit, deck, language), view, language)
        case pendings.RankRequest(rank):
            asked = request_label(rank, of_suit=False, deck=deck, language=language)
            return _request(asked, view, language)
        case pendings.FreeSuit():
            return _request(language.say("any other suit"), view, language)
        case pendings.Deception(fours):
            return "🎭 " + language.count(
                "Deception, worth {n} turn: add a 4 or pass",
                "Deception, worth {n} turns: add a 4 or pass",
                fours,
            )
        case pendings.LateFour():
            late = language.say("Until the next move, anyone else may still play a late 4")
            return lines(language.say("Play {cards}", cards=playable(view, language)), late)
        case pendings.PlayAgain():
            cards = playable(view, language)
            return "🔁 " + language.say("One more card: play {cards}, or pass", cards=cards)
    return language.say("Play {cards}", cards=playable(view, language))


def _attack(total: int, view: PublicView, language: Language) -> str:
    say, deck, answers = language.say, view.rules.deck, playable_cards(view)
    cancelling = tuple(card for card in answers if view.table.roles[card].cancels)
    adding = tuple(card for card in answers if card not in cancelling)
    cards, cancel = _any_of(adding, deck, language), _any_of(cancelling, deck, language)
    if cancelling and adding:
        return say(
            "Draw {n}, add to it with {cards}, or cancel it with {cancel}",
            n=total,
            cards=cards,
            cancel=cancel,
        )
    if answers:
        return say("Draw {n} or answer with {cards}", n=total, cards=cards or cancel)
    return say("Draw {n}: nothing answers this", n=total)


def _request(asked: str, view: PublicView, language: Language) -> str:
    cards = playable(view, language)
    return "❓ " + language.say("Asked for {request}: play {cards}", request=asked, cards=cards)


def picture(view: PublicView, language: Language) -> Picture:
    top, deck = view.top, view.rules.deck
    board = BoardPicture(
        "hungarian" if deck is HUNGARIAN else "french",
        face_of(top.held, deck, language),
        token_of(view, language),
        stands_for=None if top is top.held else face_of(top.face, deck, language),
    )
    return Picture(board.key, partial(draw_board, board), reusable=True)


def face_of(card: Card, deck: Deck, language: Language) -> Face:
    if card.is_joker:
        return Face(JOKER, "R" if card.red else "B")
    index = card.rank if deck is HUNGARIAN else rank_label(card.rank, deck, language)
    return Face(card.rank, card.suit, None if index == card.rank else index)


def token_of(view: PublicView, language: Language) -> tokens.Pending | None:
    match view.pending:
        case pendings.Attack(total):
            return tokens.Penalty(total)
        case pendings.Skip(turns):
            return tokens.Skip(turns)
        case pendings.SuitRequest(suit):
            return tokens.SuitRequest(suit)
        case pendings.FreeSuit(barred) if barred:
            return tokens.BarredSuit(barred)
        case pendings.RankRequest(rank) if rank == ANY_RANK:
            return tokens.PlainRequest()
        case pendings.RankRequest(rank):
            return tokens.RankRequest(rank_label(rank, view.rules.deck, language))
        case pendings.Deception(fours) | pendings.LateFour(fours):
            return tokens.Deception(fours)
    return None
