"""A part gets its callbacks when it is built, or listens for events. None is plugged in later."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def _is_callable_type(annotation):
    return annotation is not None and ast.unparse(annotation).startswith("Callable")


def _slots(tree):
    """The attributes that are declared to hold a function."""
    for owner in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        for node in ast.walk(owner):
            if isinstance(node, ast.AnnAssign) and _is_callable_type(node.annotation):
                yield ast.unparse(node.target).removeprefix("self.")
            elif isinstance(node, ast.FunctionDef) and node.name == "__init__":
                for argument in (*node.args.args, *node.args.kwonlyargs):
                    if _is_callable_type(argument.annotation):
                        yield from (argument.arg, f"_{argument.arg}")


def _late_assignments(node):
    """Each attribute that is assigned, other than a constructor's own, with its statement."""
    for child in ast.iter_child_nodes(node):
        is_constructor = isinstance(child, ast.FunctionDef) and child.name == "__init__"
        for target, statement in _late_assignments(child):
            if not (is_constructor and ast.unparse(target.value) == "self"):
                yield target, statement
    if isinstance(node, ast.Assign | ast.AnnAssign):
        for target in ast.walk(node):
            if isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store):
                yield target, node


def plugged_in(sources):
    trees = [ast.parse(source) for source in sources]
    slots = [set(_slots(tree)) for tree in trees]
    public = {name for names in slots for name in names if not name.startswith("_")}
    return [
        ast.unparse(statement)
        for tree, own in zip(trees, slots, strict=True)
        for target, statement in _late_assignments(tree)
        if target.attr in own | public or isinstance(statement.value, ast.Lambda)
        if ast.unparse(target.value) != "sys"  # Python takes its hooks in no other way
    ]


def test_no_callback_slot_is_assigned_after_construction():
    files = [*ROOT.glob("tgbot/**/*.py"), *ROOT.glob("ladder/**/*.py")]

    assert len(files) > 100
    assert plugged_in(file.read_text(encoding="utf-8") for file in files) == []


@pytest.mark.parametrize("statement", ["store.hook = self.send", "self.other = lambda: 1"])
def test_a_new_slot_would_be_noticed(statement):
    store = "class Store:\n def __init__(self):\n  self.hook: Callable[[], None] | None = None"
    relay = f"class Relay:\n def open(self, store):\n  {statement}"

    assert plugged_in([store, relay]) == [statement]
