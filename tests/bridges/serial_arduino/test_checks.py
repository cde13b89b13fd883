"""The doctor's findings about ports need the real kernel, and are in tests/guest."""

from pentapad.bridges.serial_arduino import checks
from pentapad.settings import load_settings
from tests.rigs.needs import need_program


def test_avrdude_is_found_or_its_installation_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "usb_ports", list)
    program = need_program("avrdude")
    assert checks.check(load_settings())[-1].verdict == f"Found at {program}."
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    assert "install avrdude" in checks.check(load_settings())[-1].verdict
