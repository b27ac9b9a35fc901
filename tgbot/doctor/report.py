"""What a trial has found, in a form that can be made public: no token, no names and no ids."""

import platform
import re
from dataclasses import dataclass, field
from importlib.metadata import version

from sqlalchemy import make_url

from tgbot.doctor.finding import Finding
from tgbot.doctor.trial import Advice
from tgbot.runtime.settings import Settings

# Telegram's and a proxy's own words are quoted, and may hold a token, a username or an id.
_PRIVATE = re.compile(r"\d+(:|%3A)[\w-]{8,}|@\w+|-?\d{5,}", re.IGNORECASE)


@dataclass
class TrialReport:
    """It is filled as the trial goes, so an interrupted one has something to show."""

    settings: Settings
    findings: list[Finding] = field(default_factory=list)
    advice: Advice | None = None

    def lines(self) -> list[str]:
        settings = self.settings
        server = "another server" if "api_url" in settings.model_fields_set else "the default"
        return [
            f"makao {version('makao-bot')}, python-telegram-bot {version('python-telegram-bot')}, "
            f"Python {platform.python_version()} on {platform.system()} {platform.machine()}",
            f"Database: {make_url(settings.database_url).get_backend_name()}. "
            f"Bot API: {server}. MAKAO_EPHEMERAL: {settings.ephemeral}.",
            *(_PRIVATE.sub("<hidden>", str(finding)) for finding in self.findings),
        ]
