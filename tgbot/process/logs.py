import logging
import re
import sys
import warnings

from tgbot.runtime.settings import Settings

_CHATTY = ("alembic", "apscheduler", "aiohttp.access", "httpx", "telegram")


class _Redacting(logging.Formatter):
    """Works on the finished line, so that tracebacks and other libraries' records are covered."""

    def __init__(self, secret: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        # The Telegram library changes the case of the errors that it passes on.
        self._secret = re.compile(re.escape(secret), re.IGNORECASE) if secret else None

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return self._secret.sub("<token>", line) if self._secret else line


def set_up_logging(settings: Settings, level: int = logging.INFO) -> None:
    # Only the part after the colon is secret, and it reads the same in a quoted URL.
    secret = settings.token.get_secret_value().partition(":")[2] if settings.token else None
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secret))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    for name in _CHATTY:
        logging.getLogger(name).setLevel(logging.WARNING)
    sys.excepthook = lambda _kind, error, _trace: logging.critical("Crashed", exc_info=error)
    warnings.filterwarnings("ignore", ".*`retry_after` will be of type")  # we take both types
