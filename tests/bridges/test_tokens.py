import os
import time

from pentapad.address import parse_address
from pentapad.bridges.tokens import Tokens
from pentapad.files import state_path
from tests.rigs.waiting import wait_for


def tokens(server="arcade", room=None, kind="serial", notice=lambda subject, problem: None):
    return Tokens(parse_address(server, room), kind, notice)


def test_a_token_is_private_and_for_one_server_room_and_device():
    tokens().keep("a", "secret")
    wait_for(lambda: tokens().get("a") == "secret")
    assert [path.stat().st_mode & 0o077 for path in state_path("tokens").iterdir()] == [0]
    assert tokens().get("b") is None
    assert [other.get("a") for other in (tokens("attic"), tokens(room="FL1234"), tokens(kind="gpio"))] == [None] * 3


def test_bridges_side_by_side_lose_none_of_each_others():
    bridges = [tokens(), tokens()]
    for number in range(20):
        bridges[number % 2].keep(f"pad {number}", f"token {number}")
    wait_for(lambda: all(tokens().get(f"pad {number}") == f"token {number}" for number in range(20)))


def saved_file():
    tokens().keep("a", "secret")
    (path,) = wait_for(lambda: list(state_path("tokens").glob("[!.]*")))
    return path


def test_a_damaged_file_is_no_token_and_an_old_one_is_deleted():
    path = saved_file()
    path.write_bytes(b"\xff\x00")
    assert tokens().get("a") is None
    os.utime(path, (0, 0))
    tokens()
    wait_for(lambda: not path.exists())


def test_the_clean_up_spares_last_terms_tokens_and_files_that_are_not_ours():
    path, before_the_summer = saved_file(), time.time() - 120 * 24 * 3600
    os.utime(path, (before_the_summer, before_the_summer))
    ours, *others = (path.with_name(name) for name in ("0" * 32, "github", "0" * 32 + ".json", "0" * 40))
    for old in (ours, *others):
        old.write_text("old")
        os.utime(old, (0, 0))
    tokens()._saver.shutdown()
    assert set(path.parent.iterdir()) == {path, *others}


def test_a_token_that_is_in_use_does_not_grow_old():
    path, last_week = saved_file(), time.time() - 7 * 24 * 3600
    os.utime(path, (last_week, last_week))
    assert tokens().get("a") == "secret"
    wait_for(lambda: path.stat().st_mtime > last_week + 3600)


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PENTAPAD_STATE_DIR", str(tmp_path / "file"))
    problems = []
    kept = tokens(notice=lambda subject, problem: problems.append(problem))
    kept.keep("a", "secret")
    assert "PENTAPAD_STATE_DIR" in wait_for(lambda: problems)[0].advice
    assert kept.get("a") == "secret"
