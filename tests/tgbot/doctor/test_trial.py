import pytest

from tests.harness.clock import ManualClock
from tgbot.app import make_bot
from tgbot.doctor.group_trial import try_in_group
from tgbot.doctor.report import TrialReport
from tgbot.doctor.trial import Trial
from tgbot.doctor.waiting_updates import InconclusiveError
from tgbot.runtime.settings import Settings
from tgbot.sandbox import ApiError, Quirks, Server, Telegram


class Operator(ManualClock):
    """Time passes at once, and meanwhile the operator taps every new button that they see."""

    def __init__(self, quirks, *, taps=True):
        super().__init__()
        self.telegram = Telegram(self.timestamp, quirks=quirks)
        self.telegram.sleep = self.sleep
        self.user = self.telegram.add_user("Anna")
        self.group = self.telegram.add_group("Test", [self.user])
        self._taps, self._tapped = taps, set()

    def seen(self):
        return [m for m in self.telegram.messages(self.user, self.group) if m.sender.is_bot]

    async def sleep(self, seconds):
        self.step(self.seconds() + seconds)
        for message in self.seen():
            if self._taps and message.buttons and message.buttons[0] not in self._tapped:
                self._tapped.add(message.buttons[0])
                self.telegram.press(self.user, message, message.buttons[0])

    async def run_trial(self):
        async with Server(self.telegram) as server:
            settings = Settings(_env_file=None, token=self.telegram.token, api_url=server.url)
            async with make_bot(settings) as bot:
                return await Trial(bot, self.group.id, self, print, print).run()

    async def report_by_link(self, folder):
        async with Server(self.telegram) as server:
            own = {"token": self.telegram.token, "database_url": f"sqlite:///{folder}/anna.db"}
            report = TrialReport(Settings(_env_file=None, api_url=server.url, **own))
            await try_in_group(report, None, self, self._follow_link)
        return "\n".join(report.lines())

    def _follow_link(self, line):
        if line.startswith("https://"):
            self.telegram.follow_to_group(self.user, line, self.group)


@pytest.mark.parametrize(
    ("quirks", "setting"),
    [
        (Quirks(ephemeral_counted=True), "counted"),
        (Quirks(ephemeral_counted=False), "free"),
        (Quirks(ephemeral_counted=False, ephemeral_press_lacks="message"), "free"),
        (Quirks(ephemeral="ignored"), "off"),
        (Quirks(ephemeral="refused"), "off"),
        (Quirks(ephemeral_lost=True), "off"),
        (Quirks(ephemeral_edit_seconds=0), "off"),
        (Quirks(ephemeral_edit_seconds=60), "off"),
    ],
)
async def test_the_trial_finds_out_how_telegram_behaves_and_tidies_up(quirks, setting):
    operator = Operator(quirks)
    operator.telegram.say(operator.user, operator.group, "/play")
    assert (await operator.run_trial()).setting == setting
    assert operator.seconds() < 180
    assert not operator.seen()
    waiting = await operator.telegram.updates.fetch(100, 0)
    assert waiting[0]["message"]["text"] == "/play"


@pytest.mark.parametrize("second", [0, 25, 35, 44, 55])
async def test_counted_edits_are_found_wherever_the_fixed_minute_begins(second):
    operator = Operator(Quirks(window="fixed", held_back_seconds=8, retry_after_short=True))
    operator.step(second)
    assert (await operator.run_trial()).setting == "counted"


async def test_a_call_that_is_held_back_counts_as_throttling():
    operator = Operator(Quirks(held_back_seconds=60))
    advice = await operator.run_trial()
    assert (advice.setting, operator.telegram.floods_caused) == ("counted", 0)
    assert "held back" in advice.reason


@pytest.mark.parametrize("stretched", [False, True])
async def test_without_a_tap_it_gives_up_after_a_minute(stretched):
    operator = Operator(Quirks(polls_stretched=stretched), taps=False)
    with pytest.raises(InconclusiveError, match="no tap"):
        await operator.run_trial()
    assert 60 <= operator.seconds() <= 63.5
    assert not operator.seen()


async def test_the_group_is_picked_by_a_link_and_the_report_names_nobody(tmp_path):
    operator = Operator(Quirks(ephemeral_counted=False, polls_stretched=True))
    telegram, other = operator.telegram, operator.telegram.add_group("Other", [operator.user])
    telegram.follow_to_group(operator.user, "https://t.me/makao_sandbox_bot?startgroup=play", other)
    report = await operator.report_by_link(tmp_path)
    assert "FAIL" not in report
    for words in ("python-telegram-bot 2", "into a picture: works", "MAKAO_EPHEMERAL=free"):
        assert words in report
    for private in ("Anna", "anna", "Test", "sandbox", str(operator.group.id), "127.0.0.1"):
        assert private not in report
    assert operator.seconds() < 240
    assert not operator.seen()
    assert not any(message.sender.is_bot for message in other.messages.values())
    assert (await telegram.updates.fetch(100, 0))[0]["message"]["chat"]["id"] == other.id


async def test_a_refusal_is_reported_without_what_it_quotes(tmp_path):
    operator = Operator(Quirks(ephemeral="refused"))
    quote = f"Bad Request: no /bot{operator.telegram.token} in {operator.group.id} for @anna"
    operator.telegram.faults.fail_next("editMessageMedia", error=ApiError(400, quote))
    report = await operator.report_by_link(tmp_path)
    assert "into a picture: refused (No /bot<hidden> in <hidden> for <hidden>)" in report
    assert "MAKAO_EPHEMERAL=off" in report


async def test_a_bot_that_runs_elsewhere_is_not_disturbed(tmp_path, monkeypatch):
    operator = Operator(Quirks())

    async def other_bot_fetches(seconds):
        operator.step(operator.seconds() + seconds)
        operator.telegram.updates.keep_last(0)

    monkeypatch.setattr(operator, "sleep", other_bot_fetches)
    assert "running somewhere else" in await operator.report_by_link(tmp_path)
    assert {call.method for call in operator.telegram.calls} == {"getMe", "getWebhookInfo"}


async def test_a_backlog_that_hides_the_taps_is_named(tmp_path):
    operator = Operator(Quirks(), taps=False)
    for _ in range(100):
        operator.telegram.say(operator.user, operator.group, "/play")
    assert "too many messages wait" in await operator.report_by_link(tmp_path)
