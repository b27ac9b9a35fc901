"""The parameters of a call, whether they came as JSON, as a form or in the URL."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any

from tgbot.sandbox.errors import bad_request
from tgbot.sandbox.model import Json

INTEGER = re.compile(r"-?[0-9]{1,19}")
SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


@dataclass
class Params:
    values: Json
    uploads: dict[str, Upload] = field(default_factory=dict)

    def __contains__(self, name: str) -> bool:
        return self.values.get(name) not in (None, "")

    @property
    def chat_id(self) -> int | None:
        """The chat that the call is about, for faults and the log; never an error."""
        value = str(self.values.get("chat_id"))
        return int(value) if INTEGER.fullmatch(value) else None

    def text(self, name: str) -> str:
        value = str(self.values[name]) if name in self else ""
        if SURROGATE.search(value):
            raise bad_request("strings must be encoded in UTF-8")
        return value

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "yes", "1")

    def integer(self, name: str, default: int | None = None) -> int:
        if name not in self and default is not None:
            return default
        if not INTEGER.fullmatch(self.text(name)):
            raise bad_request(f"invalid {name} specified" if name in self else f"{name} is empty")
        return int(self.text(name))

    def array(self, name: str) -> list[Any]:
        value = self._decoded(name, [])
        if not isinstance(value, list):
            raise bad_request(f"{name} must be an Array")
        return value

    def object(self, name: str) -> Params:
        return self.nested(self._decoded(name, {}), name)

    def nested(self, value: Any, name: str) -> Params:
        if not isinstance(value, dict):
            raise bad_request(f"{name} must be an Object")
        return Params(value, self.uploads)

    def _decoded(self, name: str, default: Any) -> Any:
        value = self.values[name] if name in self else default
        try:
            return json.loads(value) if isinstance(value, str) else value
        except ValueError:
            raise bad_request(f"can't parse {name} JSON object") from None
