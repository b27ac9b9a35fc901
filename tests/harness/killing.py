"""Kills a backup or a restore with SIGKILL at each of its steps, in a copy of a folder for each.

It runs as a process of its own, which forks, so that everything is imported only once.
"""

import os
import shutil
import signal
import subprocess
import sys
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from ladder.backups import daily, restoring  # noqa: F401
from ladder.storage import backup
from ladder.storage.database import open_file
from tgbot.cli import app
from tgbot.process import storage  # noqa: F401

_MOST_STEPS = 200
_CHANGES = {"os.rename", "os.remove", "shutil.copyfile", "shutil.rmtree", "sqlite3.connect"}


def killed_at_each_step(folder, *arguments):
    """Returns what is left of `folder` after each kill, and last after a run to the end."""
    subprocess.run([sys.executable, "-m", __name__, folder, *arguments], check=True, timeout=300)
    return sorted(folder.parent.glob(f"{folder.name}-*"))


class _Fuse:
    """Also stands in for the event that a copy looks at between two runs of pages."""

    def __init__(self, steps):
        self._left = steps

    def is_set(self):
        self._left -= 1
        if not self._left:
            os.kill(os.getpid(), signal.SIGKILL)
        return False

    def audit(self, event, arguments):
        if event in _CHANGES and (event != "os.remove" or os.path.exists(arguments[0])):  # noqa: PTH110
            self.is_set()


def _run(fuse, arguments):
    backup._PAGES_IN_A_STEP, backup.Event = 50, lambda: fuse
    sys.addaudithook(fuse.audit)
    if arguments == ["daily"]:
        database, now = open_file(Path("makao.db")), datetime.now(UTC)
        daily.make_if_due(database, now, fuse)
        daily.expire(database.file, now)
    else:
        app(arguments, standalone_mode=False)


def _main(folder, *arguments):
    os.environ["MAKAO_DATABASE_URL"] = "sqlite:///makao.db"
    for steps in count(1):
        assert steps < _MOST_STEPS
        os.chdir(shutil.copytree(folder, f"{folder}-{steps:03}"))
        if not (child := os.fork()):
            _run(_Fuse(steps), list(arguments))
            os._exit(0)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if code != -signal.SIGKILL:
            sys.exit(code)


if __name__ == "__main__":
    _main(*sys.argv[1:])
