from dataclasses import dataclass

from tgbot.delivery.buttons import Action, Choice


@dataclass(frozen=True)
class ShowStats(Action, code="os"):
    by_week: bool = False


@dataclass(frozen=True)
class AskForLine(Choice, code="ol"):
    pass


@dataclass(frozen=True)
class StopDeals(Choice, code="ox"):
    pass


@dataclass(frozen=True)
class ResumeDeals(Choice, code="or"):
    pass
