"""Reads a bot's token from whatever the operator pastes, without showing it."""

import os
import re
import sys
import unicodedata
from getpass import getpass
from select import select

import typer

# The lookahead keeps a time of day, or a name that ends in a digit, from passing for a token.
_TOKEN = re.compile(r"(\d+) *(?::|%3A) *((?=[\w-]*[A-Za-z])[\w-]{8,})", re.ASCII)
_PASTE_GAP_SECONDS = 0.3
_MOST_BYTES = 2**16


def token_in(text: str) -> str | None:
    """The last, since that is the newest where several of @BotFather's messages were copied."""
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    found = _TOKEN.findall(visible)
    return ":".join(found[-1]) if found else None


def read_hidden(prompt: str) -> str:
    """Raises EOFError if the input has ended."""
    if not sys.stdin.isatty():
        typer.echo(prompt)
        pasted = sys.stdin.buffer.read(_MOST_BYTES)
    elif sys.platform == "win32":
        return getpass(prompt)
    else:
        pasted = _read_paste(prompt)
    if not pasted:
        raise EOFError
    return pasted.decode(errors="replace")


def _read_paste(prompt: str) -> bytes:
    """`getpass` takes one line, and the rest of a pasted message could be shown or lost."""
    assert sys.platform != "win32"
    import termios
    import tty

    terminal = sys.stdin.fileno()
    usual, silent = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
    silent[tty.LFLAG] &= ~termios.ECHO
    try:
        termios.tcsetattr(terminal, termios.TCSANOW, silent)
        typer.echo(prompt, nl=False)
        pasted = more = os.read(terminal, _MOST_BYTES)
        tty.setcbreak(terminal, termios.TCSANOW)  # the last line may have no line break
        while more and select([terminal], [], [], _PASTE_GAP_SECONDS)[0]:
            pasted += (more := os.read(terminal, _MOST_BYTES))
        return pasted
    finally:
        termios.tcsetattr(terminal, termios.TCSAFLUSH, usual)
        typer.echo()
