"""`makao doctor` at the public address."""

import pytest
from aiohttp import web

from tgbot.delivery.listening import endpoint_of, free_endpoint, listen
from tgbot.doctor.live_table import check_live_table


@pytest.fixture
async def stage(make_stage):
    return await make_stage(live=True)


async def report(stage, *, is_running=True, **changes):
    settings = stage.app.services.settings.model_copy(update=changes)
    findings = check_live_table(settings, stage.app.bot, is_running=is_running)
    return "\n".join([f"{'ok' if f.is_well else 'FAIL'} {f.text}" async for f in findings])


async def test_it_finds_the_registration_the_page_and_the_socket(stage):
    found = await report(stage)
    assert "FAIL" not in found
    for words in ("A Main Mini App is registered", "is served at", "Its socket answers"):
        assert words in found


async def test_it_says_how_to_register_and_what_it_cannot_check_yet(stage):
    stage.telegram.main_web_app = None
    await stage.restart()
    found = await report(stage, is_running=False)
    assert "Configure Mini App" in found
    assert "Start the bot" in found


async def test_an_address_that_leads_elsewhere_fails(stage):
    nowhere, sandbox = f"http://{free_endpoint()}/", stage.app.services.settings.api_url
    assert "FAIL MAKAO_PUBLIC_URL does not answer" in await report(stage, public_url=nowhere)
    assert "not with the table" in await report(stage, public_url=f"{sandbox}/")


async def test_a_proxy_that_passes_no_sockets_fails(stage):
    async def page_only(request):
        return stage.app.site.files.respond("", request)

    proxy = web.Application()
    proxy.router.add_get("/{path:.*}", page_only)
    runner = await listen(proxy, free_endpoint(), "")
    found = await report(stage, public_url=f"http://{endpoint_of(runner)}/")
    await runner.cleanup()
    assert "FAIL Its socket does not work" in found
