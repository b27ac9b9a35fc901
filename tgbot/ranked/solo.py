"""The solo ladder: its terms, and the choice of an opponent."""

from core.computer import Level
from core.variants import VARIANTS
from ladder.ranked import solo
from ladder.ranked.solo import Refusal, SoloView
from ladder.ratings import computers
from ladder.ratings.elo import START
from ladder.timeouts import TIMEOUTS_TO_REMOVE
from tgbot.delivery.screens import Button, Screen, rows_of, ticked
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.language.variants import variant_name
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.buttons.solo import OpenSolo, PlaySolo
from tgbot.wording.names import COMPUTER_SIGN, LEVEL_NAMES

_REFUSALS = {
    Refusal.GAME_IN_HAND: phrase("Your last solo game is not over yet. /table shows it."),
}


class Solo:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.private_button(OpenSolo, self._open)
        routes.private_button(PlaySolo, self._play)
        routes.refusals(_REFUSALS)

    async def _open(self, press: Press, action: OpenSolo) -> None:
        if action.variant in VARIANTS:
            now = self._services.clock.now()
            view = await self._store.read(solo.view, press.person.id, action.variant, now)
            show = press.edit if action.in_place else press.reply
            show(solo_screen(view, press.language))

    async def _play(self, press: Press, action: PlaySolo) -> None:
        if action.variant in VARIANTS and action.level in LEVEL_NAMES:
            level = Level(action.level)
            await self._store.write(solo.start, press.person.id, action.variant, level)
            # The buttons go, since a stray tap on one would deal a game that cannot be left.
            press.edit(Screen(_terms(action.variant, press.language)))


def solo_screen(view: SoloView, language: Language) -> Screen:
    say, own = language.say, view.standing
    figures = [
        say("Your solo rating: {rating}", rating=bold(str(round(own.rating if own else START))))
    ]
    if own and isinstance(own.rank, int):
        figures.append(say("Rank {rank} of {players}", rank=own.rank, players=view.listed))
    text = paragraphs(
        _terms(view.variant, language),
        lines(join(" · ", figures), say("Choose your opponent, and the cards are dealt.")),
    )
    variants = [
        Button(ticked(variant_name(v, language), on=v == view.variant), OpenSolo(v, in_place=True))
        for v in VARIANTS
    ]
    opponents = [
        Button(
            f"{COMPUTER_SIGN} {say(name)} · {computers.rating(view.variant, level)}",
            PlaySolo(view.variant, level),
            "primary",
        )
        for level, name in LEVEL_NAMES.items()
    ]
    return Screen(text, [*rows_of(variants, 3), *rows_of(opponents, 1)])


def _terms(variant: str, language: Language) -> str:
    say = language.say
    title = say("Solo ladder · {variant}", variant=variant_name(variant, language))
    return paragraphs(
        bold(f"{COMPUTER_SIGN} {title}"),
        say("One hand against a computer, for a rating apart from your ratings against people."),
        language.count(
            "There are no hints. Leaving is a loss, and so is missing {n} turn in a row. A turn "
            "waits {duration}, so you can play a ranked match in between.",
            "There are no hints. Leaving is a loss, and so is missing {n} turns in a row. A turn "
            "waits {duration}, so you can play a ranked match in between.",
            TIMEOUTS_TO_REMOVE,
            duration=language.duration(solo.TURN.total_seconds()),
        ),
    )
