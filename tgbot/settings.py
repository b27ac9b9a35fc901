"""What the operator configures, from the environment or a `.env` file."""

import re
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

_PREFIX = "MAKAO_"
_YEAR_SECONDS = 365 * 24 * 3600


class SetupError(Exception):
    """Something the operator must mend before the bot can start, in one line."""


def _split_ids(value: object) -> object:
    return re.findall(r"[^\s,;\[\]]+", value) if isinstance(value, str) else value


Ids = Annotated[frozenset[int], NoDecode, BeforeValidator(_split_ids)]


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
    api_url: str = "https://api.telegram.org"
    database_url: str = "sqlite:///makao.db"
    turn_seconds: float = Field(60, gt=0, le=_YEAR_SECONDS)
    group_calls_per_minute: int = Field(20, gt=0)
    private_calls_per_minute: int = Field(60, gt=0)
    ephemeral: Literal["counted", "free", "off"] = "counted"
    owners: Ids = frozenset()
    allowed_chats: Ids = frozenset()

    def require_token(self) -> str:
        if self.token is None:
            raise SetupError("MAKAO_TOKEN is not set. To play without one, run: makao sandbox")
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
    def _is_a_web_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("it must start with https:// or http://")
        return url.rstrip("/")

    @field_validator("ephemeral", mode="before")
    @classmethod
    def _in_any_case(cls, word: str) -> str:
        return word.strip().lower()


def load_settings(**overrides: Any) -> Settings:
    try:
        return Settings(**overrides)
    except ValidationError as error:
        # Only the name and the cause: the value may be a secret.
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ")
        name = f"{_PREFIX}{str(problem['loc'][0]).upper()} is wrong: " if problem["loc"] else ""
        raise SetupError(f"{name}{cause[0].lower()}{cause[1:]}.") from None
    except (OSError, UnicodeError) as error:
        raise SetupError(f"The .env file cannot be read as UTF-8 text: {error}") from None
