"""Turns Telegram's users into our people, without a query for each press."""

from collections import OrderedDict

from telegram import User

from ladder import bars, namesakes, players, withdrawals
from ladder.groups import GroupInfo
from ladder.players import PlayerInfo, Profile
from ladder.storage.database import Transaction
from tgbot.language import Language
from tgbot.language.text import tidy_name
from tgbot.runtime.store import Store

_REMEMBERED = 20_000
# Anonymous admins, channels and linked channels write under these user ids.
_STAND_INS = frozenset({1087968824, 136817688, 777000})


def is_person(user: User) -> bool:
    return not user.is_bot and user.id not in _STAND_INS


def storable(text: str) -> str:
    """The text without NUL and lone surrogates, which a database refuses."""
    return text.encode(errors="ignore").decode().replace("\0", "")


def profile_of(user: User) -> Profile:
    return Profile(user.id, storable(user.full_name), user.username, user.language_code)


def note_presence(tx: Transaction, chat_id: int, telegram_id: int) -> None:
    withdrawals.note_presence(tx, chat_id, telegram_id)
    namesakes.tell_apart(tx, telegram_id, tidy_name)


def _meet(tx: Transaction, profile: Profile, *, in_private: bool) -> PlayerInfo:
    """A new name may be one that somebody in their groups has already."""
    before = players.known(tx.session, profile.telegram_id)
    person = players.meet(tx, profile, in_private=in_private)
    if before is None:
        bars.pass_to_returner(tx, person.id, profile.telegram_id)
    elif before.name != person.name:
        namesakes.tell_apart(tx, profile.telegram_id, tidy_name)
    return person


class People:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: OrderedDict[int, tuple[Profile, PlayerInfo]] = OrderedDict()
        store.events.on(PlayerInfo, self._update)

    async def meet(self, user: User, *, in_private: bool = False) -> PlayerInfo:
        profile = profile_of(user)
        known, person = self._known.get(user.id, (None, None))
        if person is None or known != profile or (in_private and not person.reachable):
            person = await self._store.write(_meet, profile, in_private=in_private)
            self._known[user.id] = profile, person
        self._known.move_to_end(user.id)
        if len(self._known) > _REMEMBERED:
            self._known.popitem(last=False)
        return person

    async def recognise(self, user: User) -> PlayerInfo | None:
        """Like `meet`, but it stores nothing."""
        if user.id in self._known:
            return self._known[user.id][1]
        return await self._store.read(players.known, user.id)

    async def name_in(self, group: GroupInfo | None, person: PlayerInfo, language: Language) -> str:
        """With the number that they have among namesakes there."""
        group_id = group.id if group else None
        return language.name(await self._store.read(players.name_of, person.id, group_id))

    def _update(self, person: PlayerInfo) -> None:
        if person.telegram_id is None:
            self._known.clear()  # someone was forgotten, and we no longer know under which id
        elif person.telegram_id in self._known:
            self._known[person.telegram_id] = self._known[person.telegram_id][0], person
