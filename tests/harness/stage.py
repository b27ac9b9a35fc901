"""The real bot, talking HTTP to the sandbox, on a clock that the test controls."""

import asyncio
import logging

from ladder.storage.database import Database
from tests.harness.clock import START, ManualAlarm, ManualClock
from tests.harness.sight import has_button as has_button
from tgbot.app import App
from tgbot.delivery.buttons import Choice, decode
from tgbot.delivery.listening import free_endpoint
from tgbot.routing.double_taps import SECONDS_APART
from tgbot.runtime.settings import Settings
from tgbot.sandbox import Allowances, Quirks, Server, Telegram

NAMES = "Anna Béla Cili Dani Emil Flóra Gabi Hanna Imre Juli Kata Laci".split()  # noqa: SIM905
PLENTY = 100_000
_PATIENCE_SECONDS = 30


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


class Stage:
    """With `paced` the allowances are Telegram's; without, every screen is drawn at once.

    Unless a test says otherwise, panels in a group are `counted` if paced, and else `free`.
    With `live` the live table is served at `public_url`, as the bot's Main Mini App.
    """

    def __init__(
        self, database_url, *, paced=False, live=False, start=START, quirks=None, **settings
    ):
        if live:
            at = free_endpoint()
            settings = {"public_url": f"http://{at}/", "public_listen": at} | settings
        self.public_url = settings.get("public_url")
        self.clock = ManualClock(start)
        if not paced:
            rates = {"group_calls_per_minute": PLENTY, "private_calls_per_minute": PLENTY}
            settings = rates | {"ephemeral": "free"} | settings
        else:
            settings = {"ephemeral": "counted"} | settings
        allowances = Allowances() if paced else Allowances(PLENTY, PLENTY)
        self.telegram = Telegram(
            self.clock.timestamp, quirks=quirks or Quirks(), allowances=allowances
        )
        self.telegram.sleep = self.clock.sleep
        self.telegram.main_web_app = self.public_url
        self.telegram.inline_mode = True
        self.paced = paced
        self.errors = Errors()
        self.app = None
        self._settings = {"database_url": database_url, "backups": False, **settings}
        self._server = Server(self.telegram)

    async def __aenter__(self):
        logging.getLogger().addHandler(self.errors)
        await self._server.start()
        self.database = Database(self._settings["database_url"])
        await self.start()
        return self

    async def __aexit__(self, failure, *_):
        await self.kill()
        self.database.close()
        await self._server.stop()
        logging.getLogger().removeHandler(self.errors)
        assert not self.errors.lines, "\n".join(self.errors.lines)

    @property
    def apps(self):
        return [self.app]

    @property
    def alarms(self):
        return [self.alarm]

    @property
    def _are_cut_off(self):
        return [app.services.outages.is_cut_off for app in self.apps]

    def count(self, service):
        """Of the tasks, the live screens or the jobs in the outbox, in all workers."""
        return sum(len(getattr(app.services, service)) for app in self.apps)

    def _all_settings(self):
        own = {"token": self.telegram.token, "api_url": self._server.url}
        own["sandbox_url"] = self._server.url
        defaults = {name: field.default for name, field in Settings.model_fields.items()}
        return Settings(_env_file=None, **defaults | own | self._settings)

    async def start(self, **settings):
        self._settings |= settings
        self.alarm = ManualAlarm(self.clock)
        self.app = App(self._all_settings(), self.database, self.clock, self.alarm)
        await self.app.start()
        await self.settle()

    async def kill(self):
        """Stop the bot without letting it finish anything."""
        if self.app:
            app, self.app = self.app, None
            await app.stop(drain_seconds=0)
            self.clock.drop_timers()

    async def restart(self, down_for=0, **settings):
        await self.kill()
        await self.advance(down_for)
        await self.start(**settings)

    async def idle(self):
        """Wait until the bot has done all that it can without time passing."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while True:
                await self._tasks_done()
                if self.app.receiver.is_pausing:
                    return
                if not self.telegram.updates.pending and not any(self._are_cut_off):
                    return
                await asyncio.sleep(0.0005)

    async def _tasks_done(self):
        """But for those whose calls the server holds back until time passes."""
        telegram = self.telegram
        if not (telegram.quirks.held_back_seconds or telegram.quirks.upload_seconds):
            while self.count("tasks"):
                for app in self.apps:
                    await app.services.tasks.idle()
            return
        await asyncio.sleep(0.002)  # a call whose wait is over takes a moment to go on
        while self.count("tasks") > telegram.calls_held:  # noqa: ASYNC110
            await asyncio.sleep(0.0005)

    async def settle(self):
        """Like `idle`; on an unpaced stage it also lets the moments pass that screens wait for."""
        await self.idle()
        limit = self.clock.seconds() + 0.5
        while not self.paced and self.count("outbox") and self.clock.step(limit):
            await self.idle()

    async def advance(self, seconds):
        limit = self.clock.seconds() + seconds
        if self.app is None:
            self.clock.step(limit)
            return
        await self._sweep()
        while self.clock.step(limit):
            await self.idle()
            # Nothing waits for the scheduler's interval job here, so look again after a long step.
            if limit - self.clock.seconds() > 30:
                await self._sweep()
        await self.settle()

    async def _sweep(self):
        for app in self.apps:
            app.services.timekeeper.ring()
        await self.idle()

    async def until_cut_off(self):
        """The news of an outage takes real time to reach the bot."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not all(self._are_cut_off):  # noqa: ASYNC110
                await asyncio.sleep(0.001)

    async def until(self, condition, seconds=120, step=0.5):
        for _ in range(int(seconds / step) + 1):
            if found := condition():
                return found
            await self.advance(step)
        raise AssertionError(f"it did not happen within {seconds} s")

    def people(self, count, **details):
        first = sum(not user.is_bot for user in self.telegram.users.values())
        names = [
            NAMES[n] if n < len(NAMES) else f"Player {n + 1}" for n in range(first, first + count)
        ]
        return [self.telegram.add_user(name, **details) for name in names]

    def group(self, members, title="Card night", **details):
        """The first member is its admin, unless `admins` says otherwise."""
        return self.telegram.add_group(title, members, **{"admins": members[:1], **details})

    async def say(self, user, chat, text, **details):
        """Returns the newest message that the user then sees from the bot there."""
        self.telegram.say(user, chat, text, **details)
        await self.settle()
        return self.last(user, chat)

    async def press(self, user, message, button):
        """Whoever chooses in a menu that they have just tapped takes a moment to read it."""
        chosen = message.button(button) if isinstance(button, str) else button
        if isinstance(decode(chosen.data or ""), Choice):
            await self._read_menu(user, message)
        return await self.answered(self.telegram.press(user, message, button))

    async def _read_menu(self, user, message):
        own = (p for p in self.telegram.presses.values() if p.user is user and p.message is message)
        read_at = max((press.pressed_at for press in own), default=0) + SECONDS_APART + 0.01
        if read_at > self.clock.timestamp():
            await self.advance(read_at - self.clock.timestamp())

    async def answered(self, press):
        await self.settle()
        await self.until(lambda: press.answered_at is not None, seconds=11, step=0.25)
        return press

    async def follow(self, user, url):
        self.telegram.follow(user, url)
        await self.settle()
        return self.last(user, user.private)

    async def query(self, user, chat, text=""):
        """Type the bot's name and the text. The bot's answer is in `results`."""
        query = self.telegram.type_query(user, chat, text)
        await self.settle()
        return query

    async def send_inline(self, user, chat, text="", title=""):
        """Send the first result whose title contains this, and return its message."""
        query = await self.query(user, chat, text)
        result = next(each for each in query.results if title in each.title)
        message = self.telegram.choose(query, result)
        await self.settle()
        return message

    def seen(self, user, chat):
        """The bot's messages that the user sees there, oldest first."""
        return [m for m in self.telegram.messages(user, chat) if m.sender is self.telegram.bot]

    def last(self, user, chat):
        return next(reversed(self.seen(user, chat)), None)

    def find(self, user, chat, label):
        """The newest message with a button whose label contains this."""
        found = (m for m in reversed(self.seen(user, chat)) if has_button(m, label))
        return next(found, None)

    def read(self, work, *args):
        with self.database.read() as session:
            return work(session, *args)

    async def write(self, work, *args, **kwargs):
        result = await self.app.services.store.write(work, *args, **kwargs)
        await self.settle()
        return result
