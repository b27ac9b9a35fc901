"""Playing in the live table's page as a person does, by accessible names alone."""

import re

from playwright.async_api import expect

from tests.harness import live, play

expect.set_options(timeout=20_000)
_MOST_TAPS = 200


class TablePage:
    def __init__(self, page, user):
        self.page, self.user = page, user
        self.hand = page.get_by_label("Your hand").get_by_role("button")
        self.fitting = page.get_by_label("Your hand").get_by_role("button", disabled=False)
        self.status = page.get_by_role("status")
        self.dialog = page.get_by_role("dialog")
        self.problems = []
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda line: "Policy" in line.text and self.problems.append(line.text))

    @classmethod
    async def open(cls, browser, stage, user, match_id, *, prepare=None, theme=None, **options):
        """`prepare` gets the page before it loads."""
        page = await browser.new_page(
            **{"viewport": live.PHONE, "reduced_motion": "reduce"} | options
        )
        table = cls(page, user)
        if prepare:
            await prepare(page)
        await table.visit(stage, user, match_id, theme)
        return table

    async def visit(self, stage, user, match_id, theme=None):
        self.user = user
        await self.page.goto(live.page_url(stage, user, match_id, theme))
        await self.page.get_by_role("main").wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def card(self, name):
        return self.page.get_by_label("Your hand").get_by_role("button", name=name)

    async def says(self, text):
        await expect(self.page.locator("body")).to_contain_text(text)

    async def tap(self, target):
        """Returns when the bot has answered."""
        await target.click(force=True)
        await self.page.locator("[aria-busy]").wait_for(state="detached")

    async def is_on_turn(self):
        return await self.status.all_inner_texts() == ["Your turn"]

    async def take_a_step(self):
        """The first choice, or else the first card that fits, or else the way on."""
        ways_on = self.page.get_by_role("button", name=re.compile(r"^(Play$|Draw$|Pass|Take \d)"))
        for found in (self.dialog.get_by_role("button"), self.fitting, ways_on):
            if await found.count():
                return await self.tap(found.first)
        raise AssertionError(await self.page.get_by_role("main").aria_snapshot())


async def play_out(stage, pages, on_buttons=(), group=None):
    """Until the match of the first page's user is over. Returns the number of taps in pages."""
    match_id, taps = play.match_of(stage, pages[0].user).id, 0
    for _ in range(_MOST_TAPS):
        await stage.settle()
        match = stage.read(play.queries.view, match_id)
        if match.is_over:
            return taps
        mover = match.mover.person and match.mover.person.telegram_id
        if table := next((each for each in pages if each.user.id == mover), None):
            await expect(table.status).to_have_text("Your turn")
            await table.take_a_step()
            taps += 1
        else:
            await play.tap_once(stage, on_buttons, group)
    raise AssertionError("the game did not end")
