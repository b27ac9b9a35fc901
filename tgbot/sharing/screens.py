"""The messages that a player shares. They are never edited, so each has its date.

None has a button: anybody could send an invitation's data from it, and make it a lobby.
"""

from datetime import UTC, datetime, time

from ladder.matches.models import Kind
from ladder.seasons.periods import Period
from ladder.sharing import OwnResult, OwnTitle, SolvedPuzzle
from tgbot.delivery.screens import InlineResult, Screen
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, link, paragraphs
from tgbot.language.variants import variant_name
from tgbot.routing.links import Links
from tgbot.wording.names import COMPUTER_SIGN, LEVEL_NAMES, kind_name, tournament_title
from tgbot.wording.seasons import season_name
from tgbot.wording.sharing import Shared


class Sharer:
    def __init__(self, name: str, language: Language, links: Links) -> None:
        self._name = language.name(name)
        self._language = language
        self._links = links

    def result(self, game: OwnResult) -> InlineResult:
        language, say = self._language, self._language.say
        place = say("Place {place} of {seats}", place=game.place, seats=game.seats)
        has_won = game.place == 1 and not game.is_place_shared
        if has_won:
            headline = "🏆 " + say("{name} wins a game of Makaó!", name=self._name)
        else:
            headline = "🃏 " + say("{name} plays Makaó", name=self._name)
        about = [
            None if game.kind is Kind.GROUP else say(kind_name(game.kind)),
            variant_name(game.variant, language),
            language.date(game.ended_at, game.zone),
        ]
        change = game.change
        rating = change and f"{round(change.after)} ({change.shown:+d})".replace("-", "−")
        computers = ", ".join(f"{COMPUTER_SIGN} {say(LEVEL_NAMES[it])}" for it in game.computers)
        text = lines(
            bold(headline),
            join(" · ", about),
            join(" · ", [place, say("Rating {rating}", rating=rating) if rating else None]),
            say("Against: {names}", names=computers)
            if len(game.computers) == game.seats - 1
            else None,
            say("Everyone else left the game.") if has_won and game.is_walkover else None,
        )
        title = f"{'🏆' if has_won else '🃏'} {say('Share my result')}"
        return InlineResult(title, join(" · ", [place, *about]), self._inviting(text))

    def title(self, won: OwnTitle) -> InlineResult:
        language = self._language
        event = tournament_title(won.system, won.variant, language, won.public_name)
        facts = [
            language.count("{n} player", "{n} players", won.starters),
            language.date(won.starts_at, won.zone),
        ]
        headline = language.say("{name} wins a Makaó tournament!", name=self._name)
        text = lines(bold("👑 " + headline), event, join(" · ", facts))
        return InlineResult("👑 " + event, join(" · ", facts), self._inviting(text))

    def season(self, period: Period) -> InlineResult:
        say, when = self._language.say, season_name(period, self._language)
        headline = say("{name} wins a group’s Makaó season!", name=self._name)
        screen = self._inviting(lines(bold("👑 " + headline), when))
        return InlineResult("👑 " + say("Season"), when, screen)

    def puzzle(self, solved: SolvedPuzzle) -> InlineResult:
        """Nothing of the position, not even how many moves it takes."""
        language, say = self._language, self._language.say
        day = language.date(datetime.combine(solved.day, time(), UTC))
        about = join(" · ", [variant_name(solved.variant, language), day])
        streak = language.count("Streak: {n} day", "Streak: {n} days", solved.streak)
        text = lines(
            bold(
                "🧩 "
                + say("{name} solves the daily Makaó puzzle at the first try!", name=self._name)
            ),
            about,
            "🔥 " + streak if solved.streak > 1 else None,
        )
        url = self._links.private_chat(Shared.PUZZLE, solved.variant)
        screen = Screen(paragraphs(text, link("🧩 " + say("Today’s puzzle"), url)))
        return InlineResult("🧩 " + say("Share my solved puzzle"), about, screen)

    def _inviting(self, text: str) -> Screen:
        label = "🃏 " + self._language.say("Play Makaó")
        return Screen(paragraphs(text, link(label, self._links.welcome())))
