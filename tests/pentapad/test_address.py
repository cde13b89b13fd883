import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pentapad.address import parse_address
from pentapad.errors import Problem


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("192.168.1.20", "http://192.168.1.20:3000"),
        (" 192.168.1.20:8000/ \r\n", "http://192.168.1.20:8000"),
        ("１９２．１６８．１．２０：３００１", "http://192.168.1.20:3001"),
        ("192。168。1。20", "http://192.168.1.20:3000"),
        ("HTTP://Arcade.Local:3000/", "http://arcade.local:3000"),
        ('"http://arcade:3000/pad"', "http://arcade:3000"),
        ("ws://arcade:3000/socket.io/?EIO=4", "http://arcade:3000"),
        ("http://arcade:3000/host#key=secret", "http://arcade:3000"),
        ("https://party.example/games/tanks/build", "https://party.example/games/tanks"),
        ("http://party.example", "http://party.example"),
        ("::1", "http://[::1]:3000"),
        ("[fd00::5]:3001", "http://[fd00::5]:3001"),
        ("0.0.0.0:3001", "http://127.0.0.1:3001"),
        ("café.local", "http://xn--caf-dma.local:3000"),
        (None, "http://127.0.0.1:3000"),
    ],
)
def test_an_address_may_be_typed_many_ways(typed, url):
    assert parse_address(typed).url == url


@pytest.mark.parametrize(
    "typed",
    [
        *("3000", "192.168.1", "192.168.1.020", "192.168.1.20.3000", "0x7f.1", "192,168,1,20", "my laptop", " "),
        *("arcade:port", "arcade:70000", "arcade:0", "ftp://arcade", "http://", "http//arcade", "ann@arcade", "[::1"),
    ],
)
def test_what_might_reach_the_wrong_computer_is_refused(typed):
    with pytest.raises(Problem, match="is not a server's address"):
        parse_address(typed)


def test_the_room_comes_from_the_argument_or_else_from_a_pasted_link():
    assert parse_address("arcade:3000/pad?room=fl-1234").room == "FL1234"
    assert parse_address("arcade:3000/?code=FL1234", " ab 9999").room == "AB9999"
    assert parse_address("arcade", "").room is None
    with pytest.raises(Problem, match="is not a room code"):
        parse_address("arcade", "lobby")


def test_the_environment_gives_the_default(monkeypatch):
    monkeypatch.setenv("PENTAPAD_SERVER", "arcade:3001")
    assert parse_address(None).url == "http://arcade:3001"


@given(st.lists(st.sampled_from(["http://", "a", "1", ".", ":", "/", "[", "]", "::", "%", "é", "?", " "]) | st.text()))
def test_anything_typed_is_a_problem_or_an_address_that_reads_back(parts):
    address = None
    with contextlib.suppress(Problem):
        address = parse_address("".join(parts))
    if address:
        assert parse_address(address.url)[:3] == address[:3]
