"""The doctor's findings about ports need the real kernel, and are in tests/guest."""

import itertools
from unittest.mock import Mock

from pentapad.bridges.serial_arduino import checks, link
from pentapad.bridges.serial_arduino.dialect import Dialect, Rule
from pentapad.bridges.serial_arduino.memory import Known, remember
from pentapad.bridges.serial_arduino.ports import Port
from pentapad.bridges.serial_arduino.sketches import SerialSettings
from pentapad.settings import load_settings
from tests.rigs.needs import need_program


def test_avrdude_is_found_or_its_installation_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "usb_ports", list)
    program = need_program("avrdude")
    assert checks.check(load_settings())[-1].verdict == f"Found at {program}."
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    assert "install avrdude" in checks.check(load_settings())[-1].verdict


def test_a_learned_board_that_now_says_something_else_is_quoted(monkeypatch):
    port, words = Port("/dev/null", "2341:0043", "5573932"), tuple("NSWEX")
    SerialSettings(load_settings()).save_dialect(port, Dialect(tuple(Rule(it, lasts_ms=250) for it in words), words))
    remember(port, Known(True))
    clock = (ms / 1000 for ms in itertools.count(0, 10))
    monkeypatch.setattr(link, "time", Mock(monotonic=lambda: next(clock)))
    monkeypatch.setattr(link, "open_port", lambda *_: Mock(fileno=lambda: 2**20))
    monkeypatch.setattr(link.Link, "read", lambda *_: b"21.5 degrees\r\n")
    monkeypatch.setattr(checks, "usb_ports", lambda: [port])
    monkeypatch.setattr(checks, "holder_of", lambda path: None)
    verdict = checks.check(load_settings())[0].verdict
    assert 'says "21.5 degrees"' in verdict
    assert "--learn" in verdict
