import ssl

import certifi
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import NetworkError

from tgbot.delivery import transport
from tgbot.delivery.transport import AiohttpRequest


@pytest.fixture
async def proxy(monkeypatch):
    """It refuses every request, as a proxy does, and keeps their methods in `asked`."""

    async def refuse(request):
        server.asked.append(request.method)
        return web.Response(status=403, text="{not from Telegram}")

    async with RawTestServer(refuse) as server:
        server.asked = []
        for name in ("https_proxy", "no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HTTPS_PROXY", str(server.make_url("")))
        yield server


async def fail_to_post(url):
    async with AiohttpRequest() as request:
        with pytest.raises(NetworkError) as failure:
            await request.post(f"{url}/bot1:secret/getMe")
    assert "secret" not in str(failure.value)


async def test_https_goes_through_the_proxy_of_the_environment(proxy):
    await fail_to_post(f"https://127.0.0.1:{proxy.port}")
    assert proxy.asked == ["CONNECT"]


async def test_no_proxy_is_heeded(proxy, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    await fail_to_post(f"https://127.0.0.1:{proxy.port}")
    assert "CONNECT" not in proxy.asked


async def test_a_page_that_is_not_json_is_a_network_error_and_no_blocked_bot(proxy):
    await fail_to_post(f"http://127.0.0.1:{proxy.port}")
    assert proxy.asked == ["POST"]


def test_a_machine_without_certificates_trusts_those_of_certifi(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    expected = ssl.create_default_context(cafile=certifi.where()).get_ca_certs()
    assert transport.tls_context.__wrapped__().get_ca_certs() == expected
