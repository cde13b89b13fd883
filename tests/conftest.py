import os

import pytest
from hypothesis import settings

from pentapad.testing import Screen, Server
from tests.rigs.browser import browser, open_page  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

GAMES_VARIABLES = ("MAZE_COLS", "MAZE_ROWS", "FLOW_GRID", "FLOW_BASE_PRESSES", "FLOW_FOG")

# These need a kernel of their own: tests/rigs/in-guest sets the variable.
collect_ignore = [] if os.environ.get("IN_GUEST") else ["guest"]


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or writes the settings, tokens or keys of whoever runs it."""
    monkeypatch.setenv("PENTAPAD_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setenv("PENTAPAD_CONFIG", str(tmp_path / "config" / "settings.toml"))
    for name in ("PENTAPAD_SERVER", "PORT", "LOG_LEVEL", "WS_PATH", *GAMES_VARIABLES):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def server():
    with Server() as server:
        yield server


@pytest.fixture
def screen(server):
    with Screen(server.url) as screen:
        yield screen


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("CI") and not item.config.pluginmanager.has_plugin("tests.rigs.quick"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skipped test is a failure: {report.longrepr}"
    return report
