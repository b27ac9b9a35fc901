"""The page's files, compressed once and kept in memory."""

import gzip
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

from tgbot.runtime.settings import Settings, is_loopback

TELEGRAMS_SCRIPT = "https://telegram.org/js/telegram-web-app.js"
_PACKAGE = Path(__file__).parent
_STATIC = _PACKAGE / "static"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
# In a frame, Telegram's script adds an empty style element.
_EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"


@dataclass(frozen=True)
class _File:
    content_type: str
    plain: bytes
    compressed: bytes
    tag: str


class Files:
    def __init__(self, settings: Settings) -> None:
        contents = _read(_STATIC, "*")
        self.build = _digest(*contents.values(), *_read(_PACKAGE, "*.py").values())
        """Changes with the page, and with the code that talks to it."""
        sandbox = settings.sandbox_url
        bridge = f"{sandbox}/telegram-web-app.js" if sandbox else TELEGRAMS_SCRIPT
        page = contents.pop("index.html").decode()
        page = page.replace("{{build}}", self.build).replace("{{bridge}}", bridge)
        self._files = {"": _prepare("index.html", page.encode())} | {
            name: _prepare(name, body)
            for name, body in contents.items()
            if Path(name).suffix in _TYPES
        }
        self._headers = {
            "Content-Security-Policy": _policy(settings, bridge),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Vary": "Accept-Encoding",
        }

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def respond(self, name: str, request: web.Request) -> web.Response:
        """A browser asks again at each visit, unless the address has `?v=` and this build."""
        file = self._files[name]
        is_versioned = name and request.query.get("v") == self.build
        headers = self._headers | {
            "ETag": f'W/"{file.tag}"',
            "Cache-Control": "max-age=31536000, immutable" if is_versioned else "no-cache",
        }
        if any(tag.value == file.tag for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = file.content_type
        takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
        if takes_gzip and len(file.compressed) < len(file.plain):
            headers["Content-Encoding"] = "gzip"
            return web.Response(body=file.compressed, headers=headers)
        return web.Response(body=file.plain, headers=headers)


def _read(folder: Path, pattern: str) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob(pattern)) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _digest(*parts: bytes) -> str:
    return sha256(b"".join(parts)).hexdigest()[:16]


def _prepare(name: str, body: bytes) -> _File:
    return _File(_TYPES[Path(name).suffix], body, gzip.compress(body, mtime=0), _digest(body))


def _policy(settings: Settings, bridge: str) -> str:
    assert settings.public_url
    address = urlsplit(settings.public_url)
    # Older versions of Safari do not count a WebSocket as 'self'.
    socket = f"{address.scheme.replace('http', 'ws')}://{address.netloc}"
    hosts = "https://web.telegram.org"
    if settings.sandbox_url or is_loopback(settings.public_url):
        hosts += " http://127.0.0.1:* http://localhost:*"
    return (
        f"default-src 'none'; script-src 'self' {bridge}; style-src 'self' {_EMPTY_STYLE}; "
        f"img-src 'self'; font-src 'self'; connect-src 'self' {socket}; "
        f"base-uri 'none'; form-action 'none'; frame-ancestors {hosts}"
    )
