"""The catalogue of everything the bot says to players.

Messages are written in English where they are used, as whole sentences with named placeholders and
no markup. `say`, `say_as`, `count` and `phrase` are the words that extraction looks for.
"""

from tgbot.language.catalogue import CODES, Language, phrase, speak

__all__ = ["CODES", "Language", "phrase", "speak"]
