import pytest

from pentapad.testing import Server


@pytest.fixture(scope="module")
def url():
    """One server for a file's tests, each of which keeps to a game of its own."""
    with Server() as server:
        yield server.url
