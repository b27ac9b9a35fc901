"""What a page may ask of its table."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from tgbot.live.reactions import REACTIONS

_Count = Annotated[int, Field(ge=0, le=1000)]


class _Request(BaseModel):
    model_config = ConfigDict(strict=True)
    match: int


class Step(_Request):
    """A part of a move. One that is sent again finds its turn gone, and so is made once."""

    turn: int


class Pick(Step):
    type: Literal["pick"]
    card: str
    nth: _Count
    """Which of equal cards it is, from 1."""
    continues: bool = False


class Back(Step):
    type: Literal["back"]
    keep: _Count


class Move(Step):
    type: Literal["move"]
    move: str


class Hint(Step):
    type: Literal["hint"]


class Makao(_Request):
    type: Literal["makao"]


class Open(_Request):
    type: Literal["open"]
    sheet: Literal["rules", "resign"]


class Resign(_Request):
    type: Literal["resign"]
    computer: bool = False


class React(_Request):
    type: Literal["react"]
    reaction: int = Field(ge=0, lt=len(REACTIONS))


class Press(_Request):
    type: Literal["press"]
    data: str


Request = Pick | Back | Move | Hint | Makao | Open | Resign | React | Press
REQUESTS = TypeAdapter[Request](Annotated[Request, Field(discriminator="type")])
