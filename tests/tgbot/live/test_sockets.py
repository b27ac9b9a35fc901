from tests.harness.live import connect


async def test_a_signed_hello_is_let_in(make_stage):
    stage = await make_stage(live=True)
    async with connect(stage, *stage.people(1)) as page:
        assert (await page.receive())["type"] not in ("refused", "reload")
