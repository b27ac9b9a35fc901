"""People who do anything at all, with the commands of the routes and the buttons of the chats."""

from collections import Counter, defaultdict

from tgbot.delivery.buttons import decode
from tgbot.sandbox.world import GROUP_LINK, START_LINK
from tgbot.table.buttons.actions import HandAction, TurnAction

WORDS = (
    *("polish", "romanian", "telaviv", "easy", "3", "bo3 plawno", "Budapest", "19:30"),
    *("swiss in 3 minutes", "league in 5 minutes", "duels bo3 in 12 minutes", "daily 19:20"),
    *("now", 'now swiss "<i>Cup"', "now swis", '"Cup" every other monday 19:20', "„”"),
    *("now arena", "arena 45 min", "arena 20 min in 3 minutes"),
    *("@anna", "@nobody", "0", "-1", "9" * 30, "<b>&amp;", "{name} %s", "🃏" * 300, "table-1"),
)
_NEWEST_MESSAGES = 6


def kind_of(button):
    """What a button has in common with those that do the same to another table or card."""
    return type(decode(button.data)) if button.data else (button.url or "@").partition("-")[0]


class Crowd:
    def __init__(self, stage, users, groups, rng):
        self.stage, self.telegram, self.rng = stage, stage.telegram, rng
        self.users, self.groups = users, groups
        self.presses, self.diary = [], []
        self._queries = []
        self.tried = Counter()
        self.once_away = set()
        """Each a user and a chat in which the bot could not reach them for a while."""
        self._ever_shown = defaultdict(dict)
        self._last_speaker = users[0], groups[0]
        self.telegram.on_message.append(self._remember)

    async def step(self):
        """Mostly one deed, and sometimes several that reach the bot together."""
        self._send_results()
        deeds = {
            self._press_any: 32,
            self._carry_on: 22,
            self._make_a_move: 15,
            self._press_an_old_one: 12,
            self._send_a_command: 15,
            self._write: 2,
            self._invite: 3,
            self._come_or_go: 2,
        }
        for deed in self.rng.choices([*deeds], [*deeds.values()], k=self.rng.choice([1, 1, 2, 4])):
            deed()
        if self.stage.app:
            await self.stage.settle()

    def note(self, line):
        self.diary.append(f"{self.stage.clock.now():%d %H:%M:%S} {line}")

    def _remember(self, message):
        for button in message.buttons:
            self._ever_shown[kind_of(button)][message, button] = None

    def _on_screen(self):
        for chat in (*self.groups, *(user.private for user in self.users)):
            messages = [each for each in chat.messages.values() if each.buttons and not each.lost]
            panels = [each for each in messages if each.receiver]
            for message in panels + [m for m in messages if not m.receiver][-_NEWEST_MESSAGES:]:
                yield from ((message, button) for button in message.buttons)

    def _least_tried(self, kinds):
        """Or the many cards on the screens would crowd out the rare buttons."""
        return self.rng.choices(kinds, [(1 + self.tried[kind]) ** -2 for kind in kinds])[0]

    def _press_any(self):
        by_kind = defaultdict(list)
        for message, button in self._on_screen():
            by_kind[kind_of(button)].append((message, button))
        if by_kind:
            kind = self._least_tried([*by_kind])
            # A button that leads on is coloured, and it takes several of those to get anywhere.
            leading_on = [k for k, found in by_kind.items() if found[0][1].style == "success"]
            if leading_on and self.rng.random() < 0.3:
                kind = self.rng.choice(leading_on)
            self.tried[kind] += 1
            self._press(*self.rng.choice(by_kind[kind]))

    def _carry_on(self):
        """Whoever sent the last command goes deeper into its menu."""
        user, chat = self._last_speaker
        menus = [each for each in self.telegram.messages(user, chat) if each.buttons]
        if menus and user in self._present(chat):
            kind = self._least_tried([*dict.fromkeys(map(kind_of, menus[-1].buttons))])
            self.tried[kind] += 1
            alike = [button for button in menus[-1].buttons if kind_of(button) == kind]
            self._press_as(user, menus[-1], self.rng.choice(alike))

    def _press_an_old_one(self):
        if self._ever_shown:
            self._press(*self.rng.choice([*self.rng.choice([*self._ever_shown.values()])]))

    def _make_a_move(self):
        moves = [(m, b) for m, b in self._on_screen() if b.data and _is_a_move(decode(b.data))]
        if moves:
            self._press(*self.rng.choices(moves, [9 if b.style else 1 for _, b in moves])[0])

    def _press(self, message, button):
        viewers = [u for u in self._present(message.chat) if message.receiver in (None, u)]
        if message.lost or not viewers:
            return
        concerned = [u for u in viewers if u.name in message.text or message.chat.is_admin(u)]
        user = self.rng.choice(concerned if concerned and self.rng.random() < 0.6 else viewers)
        self._press_as(user, message, button)

    def _press_as(self, user, message, button):
        for _ in range(2 if self.rng.random() < 0.1 else 1):
            what = decode(button.data) if button.data else button.url
            self.note(f"{user.name} presses {what} on {message.chat.id}/{message.key}")
            if button.data:
                self.presses.append(self.telegram.press(user, message, button))
            elif button.url:
                self._follow(user, button.url)
            else:
                self._type(user, button.query)

    def follow_answers(self):
        """An answer may open a link."""
        for press in self.presses[-4:]:
            if url := press.url:
                press.url = None
                self.note(f"{press.user.name} is led to {url}")
                self._follow(press.user, url)

    def _follow(self, user, url):
        if START_LINK.fullmatch(url):
            self.telegram.follow(user, url)
        elif GROUP_LINK.fullmatch(url) and (groups := [g for g in self.groups if g.has(user)]):
            self.telegram.follow_to_group(user, url, self.rng.choice(groups))

    def _send_a_command(self):
        if self.stage.app:
            name = self._least_tried([*self.stage.app.routes.commands])
            self.tried[name] += 1
            words = self.rng.choice(WORDS) if self.rng.random() < 0.4 else ""
            self._say(f"/{name} {words}".strip())

    def _invite(self):
        self._type(self.rng.choice(self.users), self.rng.choice(["", *WORDS])[:256])

    def _type(self, user, text):
        """After the bot's name. A result is sent at a later step, once the bot has answered."""
        chat = self.rng.choice([c for c in (*self.groups, user.private) if c.has(user)])
        self.note(f"{user.name} types {text[:40]!r} in {chat.id}")
        self._queries.append(self.telegram.type_query(user, chat, text))

    def _send_results(self):
        for query in (each for each in self._queries if each.results):
            self.telegram.choose(query, self.rng.choice(query.results))
        self._queries = [each for each in self._queries if each.results is None]

    def _write(self):
        self._say(self.rng.choice(WORDS))

    def _say(self, text):
        rng = self.rng
        chat = rng.choice([*self.groups, rng.choice(self.users).private])
        if not (present := self._present(chat)):
            return
        admins = [user for user in present if chat.is_admin(user)]
        user, details = rng.choice(admins if admins and rng.random() < 0.5 else present), {}
        if chat.messages and rng.random() < 0.4:
            quotable = [each for each in chat.messages.values() if not each.receiver]
            details["reply_to"] = rng.choice(quotable[-8:] or [None])
        elif chat.topics:
            details["thread"] = rng.choice([None, *chat.topics])
        if user in admins and rng.random() < 0.1:
            details["disguise"] = "anonymous admin"
        self.note(f"{user.name} says {text[:40]!r} in {chat.id} {details.get('disguise', '')}")
        self.telegram.say(user, chat, text, **details)
        self._last_speaker = user, chat

    def _come_or_go(self):
        user, group = self.rng.choice(self.users[1:]), self.rng.choice(self.groups)
        if not user.private.has(self.telegram.bot):
            self.note(f"{user.name} unblocks the bot")
            self.telegram.unblock_bot(user)
        elif self.rng.random() < 0.25:
            self.note(f"{user.name} blocks the bot")
            self.once_away.add((user, user.private))
            self.telegram.block_bot(user)
        else:
            self.note(f"{user.name} {'leaves' if group.has(user) else 'joins'} {group.id}")
            self.once_away.add((user, group))
            (self.telegram.leave if group.has(user) else self.telegram.join)(user, group)

    def _present(self, chat):
        return [user for user in self.users if chat.has(user) and chat.has(self.telegram.bot)]


def _is_a_move(action):
    return isinstance(action, HandAction) or (isinstance(action, TurnAction) and action.turn)
