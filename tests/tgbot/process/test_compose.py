"""docs/compose.yaml without an engine: Compose reads it, and its services run as plain processes.

No image is built or pulled, and no network or volume is made. A folder stands in for each volume,
a free port on loopback for each address, and Caddy signs its own certificate.
"""

import asyncio
import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import aiohttp
import pytest
import yaml

from tests.harness.caddy import caddy, needs_caddy
from tests.harness.live import Client
from tests.harness.process import Makao, eventually
from tgbot.delivery.listening import free_endpoint
from tgbot.runtime.settings import SetupError, load_settings
from tgbot.sandbox import Server, Telegram
from tgbot.sandbox.launch import launch_data

ROOT = Path(__file__).parents[3]
COMPOSE = shutil.which("docker-compose")
INSTRUCTIONS = (ROOT / "docs/compose.yaml").read_text().partition("services:")[0]

pytestmark = pytest.mark.skipif(
    not COMPOSE and not os.environ.get("CI"), reason="no docker-compose on the PATH"
)


@pytest.fixture
def config(tmp_path):
    """Runs `docker-compose config` in a checkout whose .env is as the file's comment says."""
    checkout = tmp_path / "checkout"
    shutil.copytree(ROOT / "docs", checkout / "docs")

    def run(**changes):
        lines = dict(re.findall(r"^# +(\w+)=(.+)$", INSTRUCTIONS, re.MULTILINE)) | changes
        (checkout / ".env").write_text("".join(f"{k}={v}\n" for k, v in lines.items() if v))
        no_engine = {"HOME": str(tmp_path), "DOCKER_HOST": f"unix://{tmp_path}/absent"}
        return subprocess.run(
            [COMPOSE, "config"], cwd=checkout, env=no_engine, capture_output=True, text=True
        )

    return run


def read(result):
    assert (result.returncode, result.stderr) == (0, "")
    return yaml.safe_load(result.stdout)


def mounts(service):
    """Sources by their targets. Compose 1 prints the short form, and later ones the long."""
    volumes = service["volumes"]
    pairs = (v.split(":") if isinstance(v, str) else (v["source"], v["target"]) for v in volumes)
    return {target: source for source, target, *_ in pairs}


def of_image(bot, instruction):
    """The arguments of each such line of the bot's Dockerfile."""
    dockerfile = Path(bot["build"]["context"], bot["build"]["dockerfile"]).read_text()
    return re.findall(rf"^{instruction} (.+)$", dockerfile, re.MULTILINE)


@pytest.mark.parametrize("name", ["MAKAO_TOKEN", "MAKAO_DOMAIN"])
def test_it_says_which_of_the_two_is_missing(config, name):
    result = config(**{name: None})
    assert result.returncode
    assert ("BotFather" if name == "MAKAO_TOKEN" else "makao.example.org") in result.stderr


def test_a_domain_with_a_scheme_is_refused_by_the_bot(config):
    bot = read(config(MAKAO_DOMAIN="https://makao.example.org"))["services"]["bot"]
    with pytest.raises(SetupError, match="give only a host"):
        load_settings(_env_file=None, public_url=bot["environment"]["MAKAO_PUBLIC_URL"])


def test_only_caddy_publishes_ports_and_it_gets_no_secret(config):
    services = read(config())["services"]
    assert [name for name, each in services.items() if {"ports", "network_mode"} & {*each}] == [
        "caddy"
    ]
    ports = re.findall(r"\d+", str(services["caddy"]["ports"]))
    assert set(ports) == {"80", "443"}
    assert services["caddy"]["environment"] == {"MAKAO_DOMAIN": "makao.example.org"}


def test_data_and_certificates_outlive_the_containers(config):
    project = read(config())
    bot, proxy = project["services"]["bot"], project["services"]["caddy"]
    data, certificates = mounts(bot)[of_image(bot, "WORKDIR")[-1]], mounts(proxy)["/data"]
    assert sorted(project["volumes"]) == sorted([data, certificates])
    assert bot["restart"] == proxy["restart"] == "unless-stopped"


def test_the_image_gets_what_the_package_is_built_from_and_nothing_else(config):
    bot = read(config())["services"]["bot"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    copied = {name for line in of_image(bot, "COPY") for name in line.split()[:-1]}
    assert copied == {"pyproject.toml", "constraints.txt", project["project"]["readme"], *packages}


class Containers:
    """What Compose would start, moved to loopback."""

    def __init__(self, project, folder):
        self._bot, self._proxy = project["services"]["bot"], project["services"]["caddy"]
        assert json.loads(*of_image(self._bot, "ENTRYPOINT")) == ["makao"]
        assert not {"command", "entrypoint", "healthcheck"} & {*self._bot, *self._proxy}
        shared = str(free_endpoint())
        # Another container reaches the bot by its service's name, and not on its loopback.
        self._addresses = {"0.0.0.0:8080": shared, "bot:8080": shared}
        self._addresses["127.0.0.1:9642"] = str(free_endpoint())
        self.data, self.certificates = folder / "data", folder / "certificates"
        self.data.mkdir()
        self.certificates.mkdir()

    def _moved(self, text):
        address = r"\b(?:0\.0\.0\.0|bot):\d+|127\.0\.0\.1:9642"
        return re.sub(address, lambda found: self._addresses[found[0]], text)

    def makao(self, *arguments):
        given = self._bot["environment"].items()
        own = {k.removeprefix("MAKAO_"): self._moved(v) for k, v in given if "MAKAO_" in k}
        return Makao(self.data, *arguments, **own)

    def caddy(self):
        sites = Path(mounts(self._proxy)["/etc/caddy/Caddyfile"]).read_text()
        return caddy(self.certificates, self._moved(sites), **self._proxy["environment"])

    async def is_healthy(self):
        [check] = of_image(self._bot, "HEALTHCHECK CMD")
        program, *arguments = json.loads(self._moved(check))
        process = await asyncio.create_subprocess_exec(
            Path(sys.executable).with_name(program), *arguments, env={}, stderr=subprocess.DEVNULL
        )
        return await process.wait() == 0

    def visitor(self):
        root = self.certificates / "caddy/pki/authorities/local/root.crt"
        trust = ssl.create_default_context(cafile=root)
        return aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trust))


@needs_caddy
async def test_a_token_and_a_domain_give_a_healthy_bot_with_its_table_on_https(config, tmp_path):
    telegram, domain = Telegram(time.time), f"localhost:{free_endpoint().port}"
    anna = telegram.add_user("Anna", started=True)
    async with Server(telegram) as server:
        lines = {"MAKAO_TOKEN": telegram.token, "MAKAO_DOMAIN": domain, "MAKAO_API_URL": server.url}
        left_over = {"MAKAO_METRICS_LISTEN": "off", "MAKAO_PUBLIC_LISTEN": "0"}
        containers = Containers(read(config(**lines, **left_over)), tmp_path)
        assert not await containers.is_healthy()

        async with containers.caddy(), containers.makao() as bot, containers.visitor() as phone:
            await bot.says("Serving /health")
            assert await containers.is_healthy()
            async with phone.get(f"https://{domain}/") as page:
                build = re.search(r'name="build" content="(\w+)"', await page.text())[1]
            async with phone.ws_connect(f"https://{domain}/socket") as socket:
                table, launch = Client(socket), launch_data(telegram, anna)
                await table.send({"type": "hello", "launch": launch, "start": "", "build": build})
                assert await table.receive("view")
            for private in ("health", "metrics"):
                async with phone.get(f"https://{domain}/{private}") as answer:
                    assert "makao_" not in await answer.text()
                    assert answer.content_type != "application/json"
            assert await bot.stop() == 0
    assert (containers.data / "makao.db").exists()


async def test_the_owner_claims_it_there_and_a_backup_in_the_volume_can_be_restored(
    config, tmp_path
):
    telegram = Telegram(time.time)
    anna = telegram.add_user("Anna")
    claim = re.search(r"compose exec bot makao (\w+)", INSTRUCTIONS)[1]
    restore = re.search(r"compose run --rm bot (\w+)", INSTRUCTIONS)[1]
    async with Server(telegram) as server:
        project = read(config(MAKAO_TOKEN=telegram.token, MAKAO_API_URL=server.url))
        containers = Containers(project, tmp_path)
        async with containers.makao() as bot:
            made = await bot.says("Made and verified the backup")
            setup = await containers.makao(claim).run()
            telegram.follow(anna, re.search(r"\S+\?start=\S+", setup.output)[0])
            await eventually(
                lambda: any("now an owner" in m.text for m in anna.private.messages.values())
            )
            assert await bot.stop() == 0

        assert "Its owners: Anna." in (await containers.makao(claim).run()).output
        backup = Path(made.split()[-1])
        assert backup.is_relative_to(containers.data)
        restored = await containers.makao(restore, "--yes", backup).run()
        assert restored.exit_code == 0, restored.output
    assert not (containers.data / ".env").exists()
