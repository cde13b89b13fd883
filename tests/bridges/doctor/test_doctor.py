"""The whole command, in a process of its own."""

import json
import socket
import subprocess
from pathlib import Path

import pytest

from pentapad.bridges.doctor.report import as_json, as_text
from pentapad.bridges.finding import Finding
from pentapad.errors import Problem
from pentapad.settings import default_path
from tests.rigs.processes import PENTAPAD, Running, free_port


@pytest.fixture(autouse=True)
def own_port(monkeypatch):
    monkeypatch.setenv("PORT", str(free_port()))


def doctor(*flags):
    done = subprocess.run([*PENTAPAD, "doctor", *flags], capture_output=True, encoding="utf-8", check=False)
    assert done.stderr == ""
    return done.returncode, done.stdout


def faults(report):
    """Leaves out what depends on the devices and Wi-Fi of whoever runs the tests."""
    ours = ("file", "server", "port", "GPIO")
    return [finding for finding in json.loads(report)["findings"] if not finding["ok"] and finding["subject"] in ours]


def test_having_nothing_is_no_fault_and_nothing_is_written(tmp_path):
    status, report = doctor("--json")
    findings = json.loads(report)["findings"]
    assert faults(report) == []
    assert {finding["section"] for finding in findings} == {"settings", "serial", "gamepads", "gpio", "network"}
    assert (status == 0) == json.loads(report)["ok"] == all(finding["ok"] for finding in findings)
    assert list(tmp_path.iterdir()) == []


def test_a_mistake_in_the_settings_fails_and_the_other_checks_still_run():
    default_path().parent.mkdir()
    default_path().write_text('nmae = "Ann"\n')
    status, text = doctor()
    assert status == 1
    assert "FIX  file: There is a mistake in" in text
    assert "Did you mean `name`?" in text
    assert "is free." in text
    default_path().write_text('name = "Ann"\n')
    assert faults(doctor("--json")[1]) == []


def test_a_pasted_host_link_does_not_give_its_key_away(server):
    link = f"{server.url}/host#key={server.host_key}"
    default_path().parent.mkdir()
    for text, fault_count in [(f'server = "{link}"', 0), (f"server = {link}", 1), (f'server = "x{link}"', 1)]:
        default_path().write_text(text)
        report = doctor("--json")[1]
        assert len(faults(report)) == fault_count
        assert server.host_key[:8] not in report


@pytest.mark.parametrize(
    "text",
    [
        '"http://ann:SECRET@tv" is not an address',
        'It said "WiFi password: SECRET"',
        'It said {"resumeToken": "SECRET"}',
        "It reads `server = http://tv/host#key=SECRET`",
    ],
)
def test_secrets_are_hidden_wherever_they_turn_up(text):
    sections = {"serial": [Finding(text, text), Finding("x", Problem(text, text))]}
    assert "SECRET" not in as_json(sections) + as_text(sections)


def test_a_bug_report_has_no_room_code_or_home_folder():
    lines = ["has no room FL1234, or", "http://tv/pad?room=FL1234", f"Read {Path.home() / 'x'}", "A CP2102 chip"]
    report = json.loads(as_json({"network": [Finding("x", line) for line in lines]}))
    expected = ["has no room ***, or", "http://tv/pad?room=***", "Read ~/x", "A CP2102 chip"]
    assert [finding["message"] for finding in report["findings"]] == expected


def test_what_a_device_calls_itself_stays_text():
    assert "\x1b[2J" not in as_text({"gamepads": [Finding("\x1b[2J", Problem("\x1b[2J", "\x1b[2J"))]})


def test_ctrl_c_does_not_wait_for_a_silent_server():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(120)
        with Running(*PENTAPAD, "doctor", "--port", silent.getsockname()[1]) as running, silent.accept()[0]:
            running.ctrl_c()
            assert (running.process.wait(60), running.log) == (130, "")
