"""A PostgreSQL server of a benchmark's own, on loopback, with its ordinary durability."""

import os
import secrets
import shutil
import socket
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self


class Postgres:
    def __enter__(self) -> Self:
        installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
        if not (control := shutil.which("pg_ctl") or (installed[-1] if installed else None)):
            raise SystemExit("This needs the PostgreSQL server's programs: pg_ctl was not found.")
        self._control = control
        self._owner = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._folder = TemporaryDirectory(prefix="makao-postgres-")
        password, password_file = secrets.token_hex(), Path(self._folder.name, "password")
        password_file.write_text(password)
        if self._owner:
            for path in (password_file, password_file.parent):
                shutil.chown(path, self._owner)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url = f"postgresql://makao:{password}@127.0.0.1:{port}/postgres"
        self._options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("init", "-o", "-U makao --pwfile password -A scram-sha-256 -E UTF8 --no-locale")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if Path(self._folder.name, "data/postmaster.pid").exists():
            self.crash()
        self._folder.cleanup()

    def pids(self) -> list[int]:
        first = int(Path(self._folder.name, "data/postmaster.pid").read_text().split()[0])
        return [first, *map(int, Path(f"/proc/{first}/task/{first}/children").read_text().split())]

    def start(self) -> None:
        self._run("start", "--log", "log", "-o", self._options)

    def crash(self) -> None:
        """Stop it without a checkpoint, so that the next start has to recover."""
        self._run("stop", "--mode", "immediate")

    def _run(self, *arguments: str) -> None:
        subprocess.run(
            [self._control, "--pgdata", "data", "--wait", *arguments],
            cwd=self._folder.name,
            user=self._owner,
            stdout=subprocess.DEVNULL,
            check=True,
        )
