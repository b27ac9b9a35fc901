"""A real Caddy, which reaches no other host."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

import pytest

CADDY = shutil.which("caddy")
# Caddy stays on loopback, signs its own certificate, and leaves the system's trust store alone.
LOCAL_CADDY = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
}
"""

needs_caddy = pytest.mark.skipif(
    not CADDY and not os.environ.get("CI"), reason="no caddy on the PATH"
)


@asynccontextmanager
async def caddy(folder, sites, **environment):
    (folder / "Caddyfile").write_text(LOCAL_CADDY + sites)
    own = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    process = await asyncio.create_subprocess_exec(
        CADDY, "run", cwd=folder, env=own | environment, stderr=asyncio.subprocess.PIPE
    )
    try:
        log = b""
        async with asyncio.timeout(30):
            while b"releasing lock" not in log:  # it has stored its certificate
                log += (line := await process.stderr.readline())
                assert line, log.decode()
        yield
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()
