from dataclasses import dataclass

from tgbot.delivery.buttons import Action


@dataclass(frozen=True)
class AnnounceSeasons(Action, code="za"):
    wanted: bool
