"""What the message of someone who waits in a tournament says, by where they are now."""

from dataclasses import replace

from ladder.endings import MatchEnded
from ladder.engagements import Entered, InTournament
from ladder.notices import Notice
from ladder.players import PlayerInfo
from ladder.tournaments.arena.views import AfterGame, Next
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.views import TournamentView
from tgbot.delivery.screens import Button, Screen
from tgbot.language import speak
from tgbot.language.text import paragraphs
from tgbot.table.screens.ending.result import ending
from tgbot.tournaments import wording
from tgbot.tournaments.actions import ShowTournament
from tgbot.tournaments.notices import notice_screen
from tgbot.tournaments.screens import own_screen
from tgbot.wording.whereabouts import ENTERED

Basis = MatchEnded | Notice | None
"""What a message was first sent for. None is the player's card."""

_NOT_WAITING = (Entered.SIGNED_UP, Entered.PLAYING, Entered.NO_GAME_LEFT, Entered.IN_LEAGUE)
_ROUND_NOTICES = (NoticeKind.RESULT, NoticeKind.BYE)
_NEXT = {
    Entered.RESTING: Next.GAME,
    Entered.AWAITING_OPPONENT: Next.OPPONENT,
    Entered.PLAYING: Next.DEALT,
    Entered.PAUSED: Next.PAUSE,
    Entered.NO_GAME_LEFT: Next.TIME_IS_UP,
}


def is_waiting(place: InTournament | None) -> bool:
    return place is not None and place.state not in _NOT_WAITING


def is_over(basis: Basis, tournament: TournamentView, place: InTournament | None) -> bool:
    """Whether the wait that this message is about has ended."""
    if isinstance(basis, Notice) and basis.kind in _ROUND_NOTICES:
        return basis.facts["round"] < len(tournament.rounds) or not is_waiting(place)
    return not is_waiting(place)


def draw(
    basis: Basis,
    tournament: TournamentView,
    person: PlayerInfo,
    place: InTournament | None,
    *,
    is_asked_for: bool = False,
) -> Screen:
    language, state = speak(person.language), place.state if place else None
    if isinstance(basis, MatchEnded):
        arena = [_brought_up_to_date(after, place) for after in basis.arena]
        ends_at = tournament.arena.ends_at if tournament.arena else None
        arena = [replace(after, ends_at=ends_at, is_held=tournament.is_held) for after in arena]
        return ending(replace(basis, arena=arena), language, in_private=True, viewer=person.id)
    if basis and basis.kind in _ROUND_NOTICES:
        tables = tournament.rounds[-1] if tournament.rounds else ()
        now = {
            "is_wait_over": is_over(basis, tournament, place),
            "tables_playing": sum(table.outcome is None for table in tables)
            if is_kept_current(tournament)
            else 0,
        }
        return notice_screen(replace(basis, facts=basis.facts | now), language)
    # A call to tap Ready or to come back stands until it is followed.
    if basis and state in (Entered.ASKED_IF_READY, Entered.PAUSED):
        return notice_screen(basis, language)
    if basis and basis.kind is NoticeKind.DELAYED and state is Entered.READY:  # it says why
        return notice_screen(replace(basis, facts=basis.facts | {"ready": True}), language)
    if state is Entered.PLAYING and not is_asked_for:
        text = paragraphs(wording.full_heading(tournament, language), language.say(ENTERED[state]))
        return Screen(text, [[Button(language.say("Standings"), ShowTournament(tournament.id))]])
    return own_screen(tournament, person.id, language, place)


def is_kept_current(tournament: TournamentView) -> bool:
    """In a larger one, an edit for each at every change would use up Telegram's allowance."""
    return len(tournament.entrants) <= 32


def _brought_up_to_date(after: AfterGame, place: InTournament | None) -> AfterGame:
    following = _NEXT.get(place.state, Next.NOTHING) if place else Next.NOTHING
    if following is Next.PAUSE and after.next is Next.PAUSE_FOR_TIMEOUT:
        return after
    after = replace(after, place_in_line=place.place_in_line if place else None)
    return replace(after, next=Next.NOBODY if place and place.is_alone else following)
