"""Finds the messages in the source."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir

_SOURCE = Path(__file__).parent.parent


def extract() -> Catalog:
    template = Catalog(project="makao-bot", fuzzy=False)
    found = extract_from_dir(
        _SOURCE,
        [("sandbox/**", "ignore"), ("cli/**", "ignore"), ("**.py", "python")],
        keywords={"say": None, "phrase": None, "say_as": ((1, "c"), 2), "count": (1, 2)},
    )
    for filename, _line, message, _comments, context in found:
        # No line numbers: they would touch the catalogues with every change to the code.
        template.add(message, locations=[(filename, 0)], context=context)
    return template
