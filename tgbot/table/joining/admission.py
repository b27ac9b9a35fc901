"""Who may sit at a group's table, and how they hear that they do."""

from ladder.groups import GroupInfo
from ladder.matches.models import Refusal
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.routing.interactions import Command, Press
from tgbot.routing.services import Services
from tgbot.table.playing.panel_opener import PanelOpener
from tgbot.table.showing.tables import Tables


class Admission:
    def __init__(self, services: Services, tables: Tables, opener: PanelOpener) -> None:
        self._services = services
        self._tables = tables
        self._opener = opener

    async def require_member(
        self, asker: Press | Command, group: GroupInfo | None, *, was_seated: bool = False
    ) -> PlayerInfo:
        """Outsiders can see a public group, and anyone can make up a press or a link."""
        if group and asker.person:
            is_there = asker.to is not None and asker.to.chat_id == group.chat_id
            access = self._services.access
            if await access.is_member(group, asker.person, if_unknown=is_there or was_seated):
                return asker.person
        raise RefusedError(Refusal.NOT_A_MEMBER)

    def sends_to_private(self, asker: Press | Command, link: str, value: object) -> bool:
        """Nobody is seated where their cards could not reach them. The link finishes the tap."""
        if isinstance(asker, Command) or asker.person.reachable:
            return False
        asker.answer(url=self._services.links.private_chat(link, value))
        return True

    def welcome(
        self, asker: Press | Command, person: PlayerInfo, match_id: int, toast: str | None = None
    ) -> None:
        """Show a player who has just sat down where their cards will be."""
        table, say = self._tables.get(match_id), asker.language.say
        if isinstance(asker, Command) or asker.is_in_private:
            self._tables.redrawing.show_private_panel(table, table.seat(person), again=True)
        if isinstance(asker, Command):
            return
        self._tables.pressed(asker, match_id)
        if table.match.is_aside:
            toast = say("You have a seat. Your cards will come in our private chat.")
        self._opener.ensure(asker, table, toast or say("You have a seat."))
