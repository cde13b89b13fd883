import pytest

from pentapad.testing import Screen
from tests.rigs.tanks import corridor_server


@pytest.fixture
def corridor(tmp_path):
    with corridor_server(tmp_path) as server, Screen(server.url) as screen:
        yield server, screen
