"""The words and the chart that a review's pages share."""

from dataclasses import replace
from functools import partial

from core.moves import Draw, Play, TurnMove
from core.pending import Attack
from core.review.summary import Review
from core.views import PublicView
from ladder.matches.views import MatchView
from tgbot.delivery.screens import Picture
from tgbot.language import Language
from tgbot.language.text import bold, join
from tgbot.language.variants import variant_name
from tgbot.pictures.chances import ChancesChart, draw_chances
from tgbot.review.parts import Deal, Part
from tgbot.wording.story import play_label


def title(part: Part, language: Language) -> str:
    return join(
        " · ",
        [
            bold("🔎 " + language.say_as("a look back at a game", "Review")),
            variant_name(part.match.rules.name, language),
            *deal_names(part.match, part.deal, language),
        ],
    )


def deal_names(match: MatchView, deal: Deal, language: Language) -> list[str]:
    """Which game and which hand it is, where the match has several."""
    game = [language.say("Game {n}", n=deal.game_number)] if match.best_of > 1 else []
    hand = [language.say("Hand {n}", n=deal.hand.end.hand_number)] if match.rules.series_to else []
    return game + hand


def chances_heading(part: Part, language: Language) -> str:
    if part.match.rules.series_to:
        return language.say("Your chances of winning this hand")
    return language.say("Your chances of winning")


def move_label(move: TurnMove, view: PublicView, language: Language) -> str:
    if isinstance(move, Play):
        label = play_label(move, view, language)
        return f"{label} · {language.say('Makaó!')}" if move.call else label
    if isinstance(view.pending, Attack):
        return language.count("take {n} card", "take {n} cards", view.pending.total)
    if isinstance(move, Draw):
        return language.say_as("a move", "draw a card")
    return language.say_as("a move", "pass")


def chart(
    part: Part, review: Review | None, language: Language, span: tuple[int, int] | None = None
) -> Picture:
    """Without a review it is the empty frame."""
    drawn = ChancesChart(chances_heading(part, language), language.say_as("a chart's axis", "Move"))
    if review:
        drawn = replace(
            drawn,
            moves=len(review.hand.moves),
            points=tuple(review.curve),
            mistakes=tuple(map(review.place_in_hand, review.mistakes)),
            moments=tuple(map(review.place_in_hand, review.moments)),
            span=span,
        )
    return Picture(drawn.key, partial(draw_chances, drawn), reusable=review is None)
