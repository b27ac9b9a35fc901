"""The card game Makaó. These names are public (see docs/records.md); the modules are internal."""

from core.cards import MalformedError
from core.choices import random_move
from core.game import Game, apply, new_game
from core.moves import IllegalMove, parse_move
from core.record import RecordError, export_record, read_record, replay
from core.rules import RulesError, make_rules
from core.shuffle import commitment
from core.views import player_view, public_view

__all__ = [
    "Game",
    "IllegalMove",
    "MalformedError",
    "RecordError",
    "RulesError",
    "apply",
    "commitment",
    "export_record",
    "make_rules",
    "new_game",
    "parse_move",
    "player_view",
    "public_view",
    "random_move",
    "read_record",
    "replay",
]
