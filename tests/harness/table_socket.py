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
    async def open(cls, stack, stage, user, match_id=None, **hello):
        """A visible page, which stays open for as long as the `AsyncExitStack`."""
        client = await stack.enter_async_context(live.connect(stage, user, match_id, **hello))
        table = cls(stage, client)
        await table.heartbeat()
        await stage.idle()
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
        made_for = {
            "match": (view["table"] or {}).get("id"),
            "turn": view.get("own", {}).get("turn"),
        }
        await self.client.send({"type": kind, "n": next(self._numbers)} | made_for | fields)
        return await self.client.receive("done")

    async def labels(self):
        return [button["label"] for button in (await self.heartbeat())["panel"]["buttons"]]

    async def press(self, label):
        buttons = (await self.heartbeat())["panel"]["buttons"]
        [request] = [each["send"] for each in buttons if label in each["label"]]
        return await self.ask(request.pop("type"), **request)

    async def entries(self):
        """Of the player's places, and then of home or the standings."""
        view, places = await self.heartbeat(), self.received("places")
        sections = view.get("hall", {}).get("sections", ())
        return [
            *(places[-1]["entries"] if places else ()),
            *(e for s in sections for e in s["entries"]),
        ]

    async def lists(self):
        return "\n".join(f"{e['title']}\n{text_of(e['text'])}" for e in await self.entries())

    async def tap(self, label, sheet=None):
        """The first button of that name in the lists or the panel, or else in `sheet`."""
        holders = [sheet] if sheet else [*await self.entries(), self.view.get("panel", {})]
        buttons = [button for each in holders for button in each.get("buttons", ())]
        found = [each["send"] for each in buttons if each["label"].endswith(label)]
        assert found, [each["label"] for each in buttons]
        request = dict(found[0])
        done = await self.ask(request.pop("type"), **request)
        await self._stage.settle()
        return done

    async def match_id(self):
        await self._stage.idle()
        return ((await self.heartbeat())["table"] or {}).get("id")


def text_of(runs):
    return "".join(str(content) for _, content in runs)
