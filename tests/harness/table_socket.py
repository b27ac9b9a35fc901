"""The live table's protocol, spoken without a browser."""

import json
from itertools import count

from tests.harness import live


class TableSocket:
    def __init__(self, stage, client):
        self._stage = stage
        self.client = client
        self._numbers = count(1)

    @classmethod
    async def open(cls, stack, stage, user, match_id=None):
        """A visible page, which stays open for as long as the `AsyncExitStack`."""
        table = cls(stage, await stack.enter_async_context(live.connect(stage, user, match_id)))
        await table.heartbeat()
        return table

    def received(self, kind):
        return [each for each in map(json.loads, self.client.texts) if each["type"] == kind]

    @property
    def view(self):
        return self.received("view")[-1]

    async def heartbeat(self, *, visible=True):
        """By its answer, all that was sent before has arrived. Returns the view."""
        await self._stage.idle()
        await self.client.send({"type": "heartbeat", "visible": visible})
        assert await self.client.receive("heartbeat")
        return self.view

    async def ask(self, kind, **fields):
        view = await self.heartbeat()
        made_for = {"match": view["table"]["id"], "turn": view.get("own", {}).get("turn")}
        await self.client.send({"type": kind, "n": next(self._numbers)} | made_for | fields)
        return await self.client.receive("done")

    async def labels(self):
        return [button["label"] for button in (await self.heartbeat())["panel"]["buttons"]]

    async def press(self, label):
        buttons = (await self.heartbeat())["panel"]["buttons"]
        [request] = [each["send"] for each in buttons if label in each["label"]]
        return await self.ask(request.pop("type"), **request)


def text_of(runs):
    return "".join(str(content) for _, content in runs)
