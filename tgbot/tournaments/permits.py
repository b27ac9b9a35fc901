"""Who may organise a tournament, and who may see and enter it."""

from ladder.groups import Venue
from ladder.players import Person
from ladder.refusal import RefusedError
from ladder.tournaments.views import TournamentView
from tgbot.delivery.outbox import Address
from tgbot.routing.access import Access
from tgbot.tournaments.refusals import Denial


async def require_organiser(access: Access, venue: Venue | None, person: Person | None) -> None:
    if venue is None:
        if not access.is_owner(person):
            raise RefusedError(Denial.OWNERS_ONLY)
    elif person is None or not await access.is_admin(venue, person):
        raise RefusedError(Denial.ADMINS_ONLY)


async def require_member(
    access: Access, venue: Venue | None, person: Person, asked_in: Address | None
) -> None:
    is_there = venue is not None and asked_in is not None and asked_in.chat_id == venue.chat_id
    if venue and not await access.is_member(venue, person, if_unknown=is_there):
        raise RefusedError(Denial.MEMBERS_ONLY)


async def require_admission(
    access: Access, tournament: TournamentView, person: Person, asked_in: Address | None
) -> None:
    """Whoever is signed up has been checked already."""
    if tournament.entrant(person.id) is None:
        await require_member(access, tournament.venue, person, asked_in)
