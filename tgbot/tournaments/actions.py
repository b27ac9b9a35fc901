from dataclasses import dataclass

from tgbot.delivery.buttons import Action, Choice

# Kinds of deep link, each followed by a tournament's id.
SHOW_LINK, READY_LINK = "tournament", "checkin"
# Followed by a series' id, so that it outlasts each tournament.
SERIES_LINK = "schedule"


@dataclass(frozen=True)
class OnDraft(Choice, code="t"):
    """What the buttons of a set-up message have in common."""

    draft: int


@dataclass(frozen=True)
class TurnPage(OnDraft, code="tp"):
    page: str
    picked: int = 0
    """What the page has been told so far: a bit for each weekday, or a week of the month."""


@dataclass(frozen=True)
class Configure(OnDraft, code="tc"):
    key: str
    value: str


@dataclass(frozen=True)
class SetZone(OnDraft, code="tz"):
    zone: str


@dataclass(frozen=True)
class SetSchedule(OnDraft, code="tw"):
    schedule: str
    """Its days, or all of it."""


@dataclass(frozen=True)
class SetTime(OnDraft, code="tt"):
    time: str


@dataclass(frozen=True)
class Save(OnDraft, code="ts"):
    pass


@dataclass(frozen=True)
class Discard(OnDraft, code="tx"):
    pass


@dataclass(frozen=True)
class SignUp(Action, code="tj"):
    tournament: int


@dataclass(frozen=True)
class SignUpForNext(Action, code="tjn"):
    """Under a result, which is left as it is."""

    tournament: int


@dataclass(frozen=True)
class EveryTime(Action, code="tje"):
    series: int
    in_place: bool = False


@dataclass(frozen=True)
class StopEveryTime(Action, code="tjs"):
    series: int
    in_place: bool = False


@dataclass(frozen=True)
class ChooseInvitations(Choice, code="tic"):
    wanted: bool


@dataclass(frozen=True)
class StopInvitations(Action, code="tis"):
    pass


@dataclass(frozen=True)
class StartNow(Action, code="tns"):
    begins_game = True


@dataclass(frozen=True)
class OfferArenaNow(Action, code="tno"):
    pass


@dataclass(frozen=True)
class StartArenaNow(Choice, code="tna"):
    begins_game = True
    minutes: int


@dataclass(frozen=True)
class LetMembersStart(Choice, code="tnm"):
    allowed: bool


@dataclass(frozen=True)
class Ready(Action, code="tr"):
    tournament: int


@dataclass(frozen=True)
class ReadyAnyway(Action, code="tra"):
    """From someone who has been told that they may get two games at once."""

    tournament: int


@dataclass(frozen=True)
class Withdraw(Action, code="tq"):
    tournament: int
    sure: bool = False


@dataclass(frozen=True)
class ShowTournament(Action, code="tv"):
    tournament: int
    in_place: bool = False


@dataclass(frozen=True)
class ShowProgramme(Action, code="tl"):
    pass


@dataclass(frozen=True)
class ShowSeries(Action, code="to"):
    series: int


@dataclass(frozen=True)
class Edit(Action, code="te"):
    series: int


@dataclass(frozen=True)
class AskToSkip(Action, code="ta"):
    series: int
    tournament: int


@dataclass(frozen=True)
class AskToPause(Action, code="tb"):
    """Pauses at once where that costs nobody their sign-up."""

    series: int


@dataclass(frozen=True)
class Skip(Action, code="tk"):
    series: int
    tournament: int


@dataclass(frozen=True)
class Pause(Action, code="tu"):
    series: int
    paused: bool


@dataclass(frozen=True)
class Delete(Action, code="td"):
    series: int
    sure: bool = False


@dataclass(frozen=True)
class CallOff(Action, code="tf"):
    tournament: int
    sure: bool = False
