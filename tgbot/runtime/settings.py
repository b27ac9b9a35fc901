"""What the operator configures, from the environment or a `.env` file."""

import re
from ipaddress import ip_address
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import urlsplit

from pydantic import (
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError
from yarl import URL

_PREFIX = "MAKAO_"
_YEAR_SECONDS = 365 * 24 * 3600
_LOOPBACK = "127.0.0.1"
_TELEGRAM = "https://api.telegram.org"


class SetupError(Exception):
    """Something the operator must mend before the bot can start, in one line."""


class Endpoint(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


DEFAULT_METRICS_LISTEN = Endpoint(_LOOPBACK, 9642)


def _read_endpoint(value: object) -> object:
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"(?:(?:\[([0-9a-fA-F:.]+)\]|([\w.-]*)):)?([0-9]{1,5})", value.strip())
    if not found or int(found[3]) > 65535:
        raise ValueError("give a port, or a host and a port such as 0.0.0.0:8080")
    return Endpoint(found[1] or found[2] or _LOOPBACK, int(found[3]))


def _read_endpoint_or_off(value: object) -> object:
    return "off" if str(value).strip().lower() == "off" else _read_endpoint(value)


def _split_ids(value: object) -> object:
    return re.findall(r"[^\s,;\[\]]+", value) if isinstance(value, str) else value


Ids = Annotated[frozenset[int], NoDecode, BeforeValidator(_split_ids)]
Listen = Annotated[Endpoint, NoDecode, BeforeValidator(_read_endpoint)]
OptionalListen = Annotated[
    Endpoint | Literal["off"] | None, NoDecode, BeforeValidator(_read_endpoint_or_off)
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    token: SecretStr | None = None
    api_url: str = _TELEGRAM
    database_url: str = Field("sqlite:///makao.db", repr=False)
    backups: bool = True
    cluster: bool = False
    turn_seconds: float = Field(60, gt=0, le=_YEAR_SECONDS)
    group_calls_per_minute: int = Field(20, gt=0)
    private_calls_per_minute: int = Field(60, gt=0)
    ephemeral: Literal["auto", "counted", "free", "off"] = "auto"
    owners: Ids = frozenset()
    allowed_chats: Ids = frozenset()
    webhook_url: str | None = None
    webhook_secret: SecretStr | None = Field(None, validate_default=True)
    webhook_listen: Listen = Endpoint(_LOOPBACK, 8080)
    public_url: str | None = None
    """It ends in a slash."""
    public_listen: Annotated[Endpoint | None, NoDecode, BeforeValidator(_read_endpoint)] = None
    sandbox_url: str | None = None
    """The sandbox sets this, so that the live table takes it for Telegram's client."""
    metrics_listen: OptionalListen = None
    """Unset, it is `DEFAULT_METRICS_LISTEN` if that is free."""

    @property
    def practice_turn_seconds(self) -> float:
        """Practice leaves time to read the rules, unless the operator has chosen a clock."""
        return self.turn_seconds if "turn_seconds" in self.model_fields_set else 300

    @property
    def offers_live_table(self) -> bool:
        """Telegram itself would refuse every message with a button to a plain HTTP address."""
        url = self.public_url
        return url is not None and (url.startswith("https:") or self.api_url != _TELEGRAM)

    @property
    def public_endpoint(self) -> Endpoint:
        return self.public_listen or self.webhook_listen

    @property
    def has_one_port(self) -> bool:
        """Whether the live table and the webhook share a server."""
        return bool(self.webhook_url) and self.public_endpoint == self.webhook_listen

    def require_token(self) -> str:
        if self.token is None:
            raise SetupError(
                "MAKAO_TOKEN is not set. Run makao setup, or without one: makao sandbox"
            )
        return self.token.get_secret_value()

    @field_validator("token", mode="before")
    @classmethod
    def _looks_like_a_token(cls, token: object) -> object:
        if isinstance(token, str):
            if not re.fullmatch(r"\d+:[\w-]+", token.strip(), re.ASCII):
                raise ValueError("a token from @BotFather looks like 123456:ABC-def")
            return token.strip()
        return token

    @field_validator("api_url")
    @classmethod
    def _is_a_base_address(cls, url: str) -> str:
        return _web_address(url).rstrip("/")

    @field_validator("webhook_url")
    @classmethod
    def _is_a_web_address(cls, url: str | None) -> str | None:
        return url and _web_address(url)

    @field_validator("public_url")
    @classmethod
    def _is_a_secure_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        address = URL(_web_address(url))
        if address.scheme != "https" and not is_loopback(url):
            raise ValueError("it must start with https://, or Telegram will not open it")
        if address.user or address.query_string or address.fragment or url.count("://") > 1:
            raise ValueError("give only a host and a path, as in https://example.org/makao/")
        return str(address).rstrip("/") + "/"

    @field_validator("webhook_secret")
    @classmethod
    def _guards_the_webhook(
        cls, secret: SecretStr | None, info: ValidationInfo
    ) -> SecretStr | None:
        if secret is None and info.data.get("webhook_url"):
            raise ValueError("a webhook needs one, or anyone could press any player's buttons")
        if secret and not re.fullmatch(r"[\w-]{1,256}", secret.get_secret_value(), re.ASCII):
            raise ValueError("it takes up to 256 of the characters A-Z a-z 0-9 _ -")
        return secret

    @field_validator("database_url")
    @classmethod
    def _names_a_database(cls, address: str) -> str:
        forms = "write sqlite:///makao.db or postgresql://user:password@host/database"
        try:
            url = make_url(address.strip())
        except (ArgumentError, ValueError):
            raise ValueError(forms) from None  # the library's message may quote the password
        if url.get_backend_name() == "sqlite":
            if url.host or url.database in (None, "", ":memory:"):
                raise ValueError("name a file, as in sqlite:///makao.db or sqlite:////srv/makao.db")
        elif url.get_backend_name() not in ("postgres", "postgresql"):
            raise ValueError(forms)
        elif "@" in f"{url.host}{url.database}":  # or an error would show the password's tail
            raise ValueError("write an @ in the password as %40")
        return address.strip()

    @field_validator("cluster")
    @classmethod
    def _has_a_server(cls, is_on: bool, info: ValidationInfo) -> bool:  # noqa: FBT001
        if is_on and info.data.get("database_url", "").startswith("sqlite"):
            raise ValueError("a cluster needs PostgreSQL, and MAKAO_DATABASE_URL names SQLite")
        return is_on

    @field_validator("ephemeral", "cluster", mode="before")
    @classmethod
    def _in_any_case(cls, word: object) -> object:
        return word.strip().lower() if isinstance(word, str) else word


def _web_address(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole:
        raise ValueError("it must be a web address that starts with https:// or http://")
    return url.strip()


def is_loopback(url: str) -> bool:
    host = urlsplit(url.strip()).hostname or ""
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def load_settings(**overrides: Any) -> Settings:
    try:
        return Settings(**overrides)
    except ValidationError as error:
        # The message names only the setting and the cause, since the value may be a secret.
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "bool_parsing":
            cause = "write on or off"
        name = f"{_PREFIX}{str(problem['loc'][0]).upper()} is wrong: " if problem["loc"] else ""
        raise SetupError(f"{name}{cause[0].lower()}{cause[1:]}.") from None
    except (OSError, UnicodeError) as error:
        raise SetupError(f"The .env file cannot be read as UTF-8 text: {error}") from None
