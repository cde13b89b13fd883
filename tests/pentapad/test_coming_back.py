"""What a client says of itself when it joins and returns."""

import sys

import pytest

from pentapad import Controller
from pentapad.address import DEFAULT_SERVER
from pentapad.names import is_numbered
from tests.pentapad.fake_server import FakeServer
from tests.rigs.needs import ROOT, need_node
from tests.rigs.processes import Running
from tests.rigs.waiting import wait_for


@pytest.fixture
def fake():
    with FakeServer() as fake:
        yield fake


def after_a_drop(fake, token):
    """The registration that is accepted next."""
    before = len(fake.seated)
    fake.drop(token)
    return wait_for(lambda: fake.seated[before:])[0]


def test_a_scripts_name_is_chosen_and_a_numbered_one_is_made_up(fake):
    with Controller("Ann", fake.url), Controller("Ann", fake.url):
        assert fake.asked == [{"name": "Ann"}, {"name": "Ann"}, {"name": "Ann 2", "madeUpName": True}]
        assert after_a_drop(fake, "token 2") == {"name": "Ann 2", "madeUpName": True, "resumeToken": "token 2"}


def test_a_name_from_the_host_is_left_to_the_server_so_that_no_other_event_gets_it(fake):
    with Controller("Ann", fake.url), Controller("Ann", fake.url) as second:
        fake.tell("token 2", "YOU", name="Annie")
        wait_for(lambda: second.name == "Annie")
        assert after_a_drop(fake, "token 2") == {"name": "Ann 2", "madeUpName": True, "resumeToken": "token 2"}


def test_the_token_is_kept_when_the_server_does_not_repeat_it(fake):
    fake.repeats_tokens = False
    with Controller("Ann", fake.url) as pad:
        for _ in range(2):
            assert after_a_drop(fake, "token 1") == {"name": "Ann", "resumeToken": "token 1"}
            pad.wait_until_joined()


def test_a_replaced_client_gives_up_its_token_and_joins_as_someone_new(fake):
    with Controller("Ann", fake.url):
        fake.tell("token 1", "REPLACED")
        assert after_a_drop(fake, "token 1") == {"name": "Ann 2", "madeUpName": True}


@pytest.mark.parametrize(
    ("name", "plain", "expected"),
    [
        ("Ann 12", "Ann", True),
        ("Abcdefghijklmnopqr 2", "Abcdefghijklmnopqrst", True),
        ("Team 2 2", "Team 2", True),
        ("Team 2", "Team 2", False),
        ("Bob 2", "Ann", False),
        ("Ann ²", "Ann", False),
    ],
)
def test_which_names_are_numbered(name, plain, expected):
    assert is_numbered(name, plain) is expected


@pytest.mark.parametrize("name", ["with_socketio.py", "with_socketio.mjs"])
def test_a_starter_flags_its_random_name_and_returns_with_its_token(fake, tmp_path, name):
    runner = need_node() if name.endswith("js") else sys.executable
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    (tmp_path / name).write_text((ROOT / "examples/starters" / name).read_text().replace(DEFAULT_SERVER, fake.url))
    with Running(runner, tmp_path / name):
        (first,) = wait_for(lambda: fake.seated)
        assert first["madeUpName"] is True
        assert after_a_drop(fake, "token 1") == first | {"resumeToken": "token 1"}
