"""Who may organise a tournament, and who may see and enter it."""

from ladder.groups import GroupInfo
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from ladder.tournaments import views
from ladder.tournaments.views import TournamentView
from tgbot.delivery.outbox import Address
from tgbot.routing.access import Access
from tgbot.routing.services import Services
from tgbot.tournaments.refusals import Denial


async def require_organiser(
    access: Access, group: GroupInfo | None, person: PlayerInfo | None
) -> None:
    if group is None:
        if not await access.is_owner(person):
            raise RefusedError(Denial.OWNERS_ONLY)
    elif person is None or not await access.is_admin(group, person):
        raise RefusedError(Denial.ADMINS_ONLY)


async def require_member(
    access: Access, group: GroupInfo | None, person: PlayerInfo, asked_in: Address | None
) -> None:
    is_there = group is not None and asked_in is not None and asked_in.chat_id == group.chat_id
    if group and not await access.is_member(group, person, if_unknown=is_there):
        raise RefusedError(Denial.MEMBERS_ONLY)


async def require_admission(
    access: Access, tournament: TournamentView, person: PlayerInfo, asked_in: Address | None
) -> None:
    """Whoever is signed up has been checked already."""
    if tournament.entrant(person.id) is None:
        await require_member(access, tournament.group, person, asked_in)


async def admitted(
    services: Services, tournament_id: int, person: PlayerInfo, asked_in: Address | None
) -> TournamentView:
    """The tournament, if that person may see it."""
    tournament = await services.store.read(views.tournament, tournament_id)
    await require_admission(services.access, tournament, person, asked_in)
    return tournament
