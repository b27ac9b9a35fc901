"""`makao` as a real process, on real time."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

_PATIENCE_SECONDS = 60


class Makao:
    """One run of the command in `folder`, with no settings but those given."""

    def __init__(self, folder, *arguments, **settings):
        inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith("MAKAO_")}
        own = {f"MAKAO_{name.upper()}": str(value) for name, value in settings.items()}
        self._environment = inherited | {"MAKAO_METRICS_LISTEN": "off"} | own
        self._folder = folder
        self._arguments = arguments
        self.lines = []

    @property
    def output(self):
        return "\n".join(self.lines)

    @property
    def exit_code(self):
        return self._process.returncode

    async def __aenter__(self):
        self._process = await asyncio.create_subprocess_exec(
            Path(sys.executable).with_name("makao"),
            *self._arguments,
            cwd=self._folder,
            env=self._environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    async def run(self):
        async with self:
            await self.ended()
        return self

    async def says(self, words):
        """Wait for a line with these words, and return it."""
        await eventually(lambda: words in self.output or self._reading.done())
        assert words in self.output, self.output
        return next(line for line in self.lines if words in line)

    async def stop(self, how=signal.SIGTERM):
        if self.exit_code is None:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, how)
        return await self.ended()

    async def ended(self):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await self._process.wait()
            await self._reading
        return self.exit_code

    async def _read(self):
        async for line in self._process.stdout:
            self.lines.append(line.decode().rstrip())


async def eventually(condition):
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found
