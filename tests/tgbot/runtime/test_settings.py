import os
import re
from pathlib import Path

import pytest

from tgbot.runtime.settings import Endpoint, Settings, SetupError, load_settings


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("MAKAO_")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("API_URL", "http://127.0.0.1:8081/", "http://127.0.0.1:8081"),
        ("DATABASE_URL", " postgres://u:p%40@localhost/d", "postgres://u:p%40@localhost/d"),
        ("TURN_SECONDS", "0.5", 0.5),
        ("GROUP_CALLS_PER_MINUTE", "18", 18),
        ("PRIVATE_CALLS_PER_MINUTE", "", 60),
        ("EPHEMERAL", "Free ", "free"),
        ("OWNERS", "5000000001", {5000000001}),
        ("ALLOWED_CHATS", "[-1, -2;-3 -4]", {-1, -2, -3, -4}),
        ("WEBHOOK_LISTEN", "8443", Endpoint("127.0.0.1", 8443)),
        ("WEBHOOK_LISTEN", ":8443", Endpoint("127.0.0.1", 8443)),
        ("PUBLIC_URL", " https://Example.org/makao", "https://example.org/makao/"),
        ("PUBLIC_URL", "http://localhost:8080", "http://localhost:8080/"),
        ("PUBLIC_LISTEN", "8443", Endpoint("127.0.0.1", 8443)),
        ("METRICS_LISTEN", "0.0.0.0:9000", Endpoint("0.0.0.0", 9000)),
        ("METRICS_LISTEN", "[::1]:9000", Endpoint("::1", 9000)),
        ("METRICS_LISTEN", "OFF", "off"),
    ],
)
def test_a_setting_is_read_as_people_write_it(monkeypatch, name, text, value):
    monkeypatch.setenv(f"MAKAO_{name}", text)
    assert getattr(load_settings(), name.lower()) == value


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("TOKEN", "hunter2"),
        ("API_URL", "localhost"),
        ("API_URL", "http://localhost:hunter2"),
        ("PUBLIC_URL", "http://example.org"),
        ("PUBLIC_URL", "https://example.org/?key=hunter2"),
        ("PUBLIC_URL", "https://u:hunter2@example.org"),
        ("PUBLIC_LISTEN", "everywhere"),
        ("DATABASE_URL", "makao.db"),
        ("DATABASE_URL", "sqlite://"),
        ("DATABASE_URL", "sqlite://makao.db"),
        ("DATABASE_URL", "mysql://u:hunter2@localhost/d"),
        ("DATABASE_URL", "postgresql://u:hunter2/d"),
        ("DATABASE_URL", "postgresql://u:p@hunter2@localhost/d"),
        ("TURN_SECONDS", "0"),
        ("TURN_SECONDS", "nan"),
        ("GROUP_CALLS_PER_MINUTE", "-1"),
        ("EPHEMERAL", "yes"),
        ("CLUSTER", "maybe"),
        ("OWNERS", "@anna"),
        ("WEBHOOK_URL", "localhost/hook"),
        ("WEBHOOK_SECRET", "hunter2!"),
        ("WEBHOOK_LISTEN", "localhost"),
        ("METRICS_LISTEN", "70000"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line_without_its_value(monkeypatch, name, text):
    monkeypatch.setenv(f"MAKAO_{name}", text)
    with pytest.raises(SetupError, match=rf"^MAKAO_{name} is wrong: .*\.$") as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


def test_a_webhook_needs_a_secret(monkeypatch):
    monkeypatch.setenv("MAKAO_WEBHOOK_URL", "https://localhost/hook")
    with pytest.raises(SetupError, match="MAKAO_WEBHOOK_SECRET"):
        load_settings()


def test_the_environment_wins_over_a_file_that_notepad_saved(monkeypatch, tmp_path):
    lines = '\ufeffMAKAO_TOKEN = "1:abc"\r\nMAKAO_TURN_SECONDS=30 # quick\r\nMAKAO_OWNERS=1\r\n'
    (tmp_path / ".env").write_bytes(lines.encode())
    monkeypatch.setenv("MAKAO_OWNERS", "2")
    settings = load_settings()
    assert (settings.require_token(), settings.turn_seconds, settings.owners) == ("1:abc", 30, {2})


def test_printing_the_settings_shows_no_secret():
    address = "postgresql://u:hunter2@localhost/d"
    settings = load_settings(token="1:hunter2", webhook_secret="hunter2", database_url=address)
    assert "hunter2" not in f"{settings} {settings!r}"


def test_the_manual_lists_exactly_the_settings_that_exist():
    manual = (Path(__file__).parents[3] / "docs/operating.md").read_text()
    listed = re.findall(r"^\| `MAKAO_(\w+)` \|.*\|.*\|$", manual, re.MULTILINE)
    assert [name.lower() for name in listed] == list(Settings.model_fields)


def test_practice_games_get_a_long_clock_unless_the_operator_chose_one(monkeypatch):
    assert load_settings().practice_turn_seconds == 300

    monkeypatch.setenv("MAKAO_TURN_SECONDS", "60")

    assert load_settings().practice_turn_seconds == 60
