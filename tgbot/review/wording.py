"""The words and the chart that a review's pages share."""

from dataclasses import replace
from functools import partial

from core.moves import Draw, Play, TurnMove
from core.pending import Attack
from core.review.summary import Review
from core.views import PublicView
from tgbot.delivery.screens import Picture
from tgbot.language import Language
from tgbot.language.text import bold, join
from tgbot.language.variants import variant_name
from tgbot.pictures.chances import ChancesChart, draw_chances
from tgbot.review.parts import Part
from tgbot.wording.story import play_label


def title(part: Part, language: Language) -> str:
    say, match = language.say, part.match
    return join(
        " · ",
        [
            bold("🔎 " + language.say_as("a look back at a game", "Review")),
            variant_name(match.rules.name, language),
            say("Game {n}", n=part.deal.game_number) if match.best_of > 1 else None,
            say("Hand {n}", n=part.hand.end.hand_number) if match.rules.series_to else None,
        ],
    )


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
    if part.match.rules.series_to:
        heading = language.say("Your chances of winning this hand")
    else:
        heading = language.say("Your chances of winning")
    drawn = ChancesChart(heading, language.say_as("a chart's axis", "Move"))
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
