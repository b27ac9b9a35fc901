"""A shell command in a terminal, with someone who reads and types."""

import asyncio
import os
import pty
import re
import signal
import termios
from contextlib import suppress

from tests.harness.process import eventually


class Terminal:
    """Of the settings it has only those given."""

    def __init__(self, folder, command, **settings):
        # Nor has it those of a `make` that runs these tests.
        inherited = {
            k: v for k, v in os.environ.items() if not k.upper().startswith(("MAK", "VENV"))
        }
        own = {f"MAKAO_{name.upper()}": str(value) for name, value in settings.items()}
        self._environment = inherited | {"MAKAO_METRICS_LISTEN": "off"} | own
        self._folder, self._command = folder, command
        self._shown = b""

    @property
    def screen(self):
        return self._shown.decode(errors="replace").replace("\r", "")

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._device)[3] & termios.ECHO)

    async def __aenter__(self):
        self._keyboard, self._device = pty.openpty()
        os.set_blocking(self._keyboard, False)
        asyncio.get_running_loop().add_reader(self._keyboard, self._read)
        self._process = await asyncio.create_subprocess_shell(
            f"exec {self._command}",
            cwd=self._folder,
            env=self._environment,
            start_new_session=True,
            # A shell's background job ignores Ctrl-C, and its children would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._device),
        )
        return self

    async def __aexit__(self, *_):
        if self._process.returncode is None:
            os.killpg(self._process.pid, signal.SIGKILL)
        await self._process.wait()
        asyncio.get_running_loop().remove_reader(self._keyboard)
        os.close(self._keyboard)
        os.close(self._device)

    async def shows(self, pattern):
        """Wait for it, and return the text that matches."""
        await eventually(
            lambda: re.search(pattern, self.screen) or self._process.returncode is not None
        )
        self._read()
        found = re.search(pattern, self.screen)
        assert found, self.screen
        return found[0]

    async def answer(self, question, keys):
        await self.shows(question)
        os.write(self._keyboard, keys.encode())

    def press_ctrl_c(self):
        os.killpg(self._process.pid, signal.SIGINT)

    async def ended(self):
        await eventually(lambda: self._process.returncode is not None)
        self._read()
        assert "Traceback" not in self.screen
        return self._process.returncode

    def _read(self):
        with suppress(BlockingIOError):
            while more := os.read(self._keyboard, 4096):
                self._shown += more
