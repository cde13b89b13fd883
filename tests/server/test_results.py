"""The table, from a running server and from the store."""

import csv
import inspect
import io
import signal
import socket
import time
from urllib.request import urlopen

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from pentapad import Controller
from pentapad.cli import main
from pentapad.names import valid_name
from pentapad.server.results.table import Table
from pentapad.server.rooms.event import EventRecord, Particulars, Result
from pentapad.server.rooms.guests import Guest
from pentapad.server.rooms.ranking import Line
from pentapad.testing import Screen
from tests.rigs.processes import PENTAPAD, Running, fetch, free_port
from tests.server import buzzer
from tests.server.rooms.venue import quiz


@pytest.fixture(autouse=True)
def keep_signals(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)


@pytest.fixture
def two_lessons(tmp_path):
    with quiz(tmp_path / "state" / "events.sqlite3", port=free_port(), event="7B") as venue:
        zoe, li, rude = venue.join("Zoë"), venue.join("李雷"), venue.join("Rude")
        venue.win(zoe, li, rude)
        venue.run(12_200)
        venue.win(venue.join("=1+1"), zoe)
        venue.run(12_200)
        venue.host(remove=rude.id)
        venue.restart(3600, event="7C")
        venue.win(venue.join("Cy"))
    return venue


def results(*arguments):
    return CliRunner().invoke(main, ["results", *arguments])


def test_a_past_event_is_shown_round_by_round_with_no_server(two_lessons):
    assert results().stdout.splitlines()[0] == "7C: 1 round"
    assert results("--event", "7b").stdout.splitlines() == [
        "7B: 2 rounds",
        "Place  Name  Points    R1  R2",
        "    1  Zoë        6     5   1",
        "    2  =1+1       5     -   5",
        "    3  李雷       2     1   1",
    ]
    assert [line.split()[0] for line in results("--list").stdout.splitlines()] == ["7C", "7B"]


def test_output_in_an_old_code_page_loses_only_the_letters_that_it_lacks(two_lessons):
    shown = CliRunner(charset="cp1252").invoke(main, ["results", "--event", "7B"]).stdout
    assert [line.split()[1] for line in shown.splitlines()[2:]] == ["Zoë", "=1+1", "??"]


def test_the_csv_is_for_excel(two_lessons, tmp_path):
    wanted = "place,name,points,round 1 buzzer,round 2 buzzer\r\n1,Zoë,6,5,1\r\n2,'=1+1,5,,5\r\n3,李雷,2,1,1\r\n"
    results("--event", "7B", "--csv", str(tmp_path / "7B.csv"))
    assert (tmp_path / "7B.csv").read_bytes() == results("--event", "7B", "--csv").stdout_bytes
    assert (tmp_path / "7B.csv").read_bytes() == wanted.encode("utf-8-sig")


@given(st.text("=+-@;,\"' a＝\u3000", min_size=1, max_size=8).map(valid_name).filter(bool), st.sampled_from(",;"))
def test_no_name_is_a_formula_whichever_sign_a_spreadsheet_splits_at(name, separator):
    played = Result(1, "tanks", None, 0, [Line("a", name, 0, 1)])
    table = Table(EventRecord(Particulars(), time.time, None, [Guest("a", name)], [played]))
    text = b"".join(table.csv_lines()).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]


def test_deleting_takes_a_name_a_yes_and_a_stopped_server_and_leaves_no_trace(two_lessons, tmp_path):
    assert "Add --event NAME" in results("--delete", "--yes").stderr
    assert "--list" in results("--delete", "--yes", "--event", "7D").stderr
    assert "Add --yes" in results("--delete", "--event", "7B").stderr
    with socket.create_server(("127.0.0.1", two_lessons.port)):
        assert "Stop that server" in results("--delete", "--yes", "--event", "7C").stderr
        assert results("--delete", "--yes", "--event", "7B").exit_code == 0
    assert [line.split()[0] for line in results("--list").stdout.splitlines()] == ["7C"]
    assert b"Zo\\u00eb" not in (tmp_path / "state" / "events.sqlite3").read_bytes()


def test_no_store_or_a_damaged_one_gets_a_sentence(tmp_path):
    assert "no results on this computer yet" in results().stderr
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / "events.sqlite3").write_text("not a database, but long enough to be looked at")
    assert "Cannot use the saved events" in results().stderr


def test_the_server_the_command_and_ctrl_c_agree_and_no_second_server_takes_the_event(tmp_path):
    folder, port = tmp_path / "buzzer", free_port()
    folder.mkdir()
    (folder / "game.py").write_text(inspect.getsource(buzzer))
    (folder / "index.js").touch()
    serve = [*PENTAPAD, "serve", "--host", "127.0.0.1", "--rules", "party", "--game", folder, "--event", "Café"]
    with Running(*serve, "--port", port) as server:
        url = f"http://127.0.0.1:{port}"
        server.wait_until(lambda: fetch(f"{url}/healthz"))
        with Screen(url) as tv, Controller("Zoë", url) as pad:
            pad.press("fire")
            tv.wait_for(lambda: tv.events("ROUND")[-1]["phase"] == "podium")
        with urlopen(f"{url}/results.csv") as response:
            assert response.read() == results("--csv").stdout_bytes
            assert response.headers.get_filename() == "results-Café.csv"
        with Running(*serve, "--port", free_port()) as second:
            second.process.wait(60)
            second.wait_for(f"may still be running on port {port}")
        server.process.send_signal(signal.SIGINT)
        server.process.wait(60)
        server.wait_until(lambda: results().stdout in server.log)
        assert "Starting a new event, Café." in server.log
