"""Finds the messages in the source. Babel's own extractor misses a call inside another call."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog

_SOURCE = Path(__file__).parent.parent


def extract() -> Catalog:
    template = Catalog(project="makao-bot", fuzzy=False)
    for path in sorted(_SOURCE.rglob("*.py")):
        # No line numbers: they would touch the catalogues with every change to the code.
        place = [(path.relative_to(_SOURCE).as_posix(), 0)]
        for context, message in _messages(ast.parse(path.read_bytes())):
            template.add(message, locations=place, context=context)
    return template


def _messages(tree: ast.AST) -> Iterator[tuple[str | None, str | tuple[str, str]]]:
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        literals = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        match name, literals:
            case "say" | "phrase", [str(message)]:
                yield None, message
            case "say_as", [str(context), str(message)]:
                yield context, message
            case "count", [str(singular), str(plural), _]:
                yield None, (singular, plural)
