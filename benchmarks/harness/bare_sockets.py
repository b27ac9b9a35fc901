"""The yardstick of the live table: four views and an answer for each tap, no game, no database.

python -m benchmarks.harness.bare_sockets PORT
"""

import json
import sys
from collections import defaultdict

import uvloop
from aiohttp import web

_SEATS = 4
_PADDING = "x" * 600  # which brings a view to the usual size of a real one
_DRAW = {"label": "Draw", "style": "primary", "send": {"type": "move"}}
_tables: dict[str, list[web.WebSocketResponse]] = defaultdict(list)


async def _show(sockets: list[web.WebSocketResponse], turn: int) -> None:
    game = {"mover": turn % _SEATS, "laid": turn, "events": [{}], "story": _PADDING}
    own = {"turn": turn, "hand": [], "picked": [], "fitting": [], "buttons": [_DRAW]}
    for seat, socket in enumerate(sockets):
        status = "Your turn" if seat == game["mover"] else ""
        table = {"id": 1, "game": game}
        await socket.send_json({"type": "view", "status": status, "own": own, "table": table})


async def _serve(request: web.Request) -> web.StreamResponse:
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    sockets = _tables[(await socket.receive_json())["start"]]
    sockets.append(socket)
    if len(sockets) == _SEATS:
        await _show(sockets, 0)
    async for frame in socket:
        message = json.loads(frame.data)
        if message["type"] == "heartbeat":
            await socket.send_str('{"type":"heartbeat"}')
        else:
            await _show(sockets, message["turn"] + 1)
            await socket.send_json({"type": "done", "n": message["n"]})
    return socket


if __name__ == "__main__":
    site = web.Application()
    site.add_routes([web.get("/socket", _serve)])
    port, loop = int(sys.argv[1]), uvloop.new_event_loop()  # as the bot has
    web.run_app(site, host="127.0.0.1", port=port, loop=loop, access_log=None, print=None)
