"""uvloop spends far less than asyncio's own loop on each socket and timer, but lacks Windows."""

import sys

if sys.platform == "win32":
    from asyncio import run as run_fast
else:
    from uvloop import run as run_fast

__all__ = ["run_fast"]
