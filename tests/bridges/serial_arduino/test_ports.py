"""Port names as people type them, and knowing a board again."""

import pytest

from pentapad.bridges.identities import Identities
from pentapad.bridges.serial_arduino.memory import FILE, Known, recall, remember
from pentapad.bridges.serial_arduino.named_ports import NamedPorts
from pentapad.bridges.serial_arduino.ports import Port, port_path, usb_ports
from pentapad.errors import Problem
from pentapad.files import state_path


def clone(number, socket):
    return Port(f"/dev/ttyUSB{number}", "1a86:7523", socket=socket)


@pytest.mark.parametrize(
    "path, spellings",
    [
        ("COM3", ["com3", " COM3: ", r"\\.\COM3", "com 3"]),
        ("/dev/ttyACM0", ["ttyacm0", "/dev/ttyacm0 ", "dev/ttyACM0", "/dev/ttyACM0"]),
        ("/dev/cu.usbmodem14101", ["/dev/tty.usbmodem14101", "cu.usbmodem14101"]),
        ("/dev/serial/by-id/usb-Arduino", ["/dev/serial/by-id/usb-Arduino"]),
    ],
)
def test_port_names_as_typed(path, spellings):
    assert set(map(port_path, spellings)) == {path}


def test_a_listing_that_fails_is_not_taken_for_an_empty_one(monkeypatch):
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: int(None))
    with pytest.raises(Problem, match="Cannot list"):
        usb_ports()


def test_twins_keep_their_players_in_whatever_order_they_return():
    identities = Identities()
    left, right = identities.arrive(clone(0, "1-1").fingerprint("")), identities.arrive(clone(1, "1-2").fingerprint(""))
    identities.leave(left)
    identities.leave(right)
    assert identities.arrive(clone(1, "1-1").fingerprint("")) == left
    assert identities.arrive(clone(0, "1-3").fingerprint("")) == right
    assert identities.arrive(clone(2, "1-2").fingerprint("")) not in (left, right)


def test_another_name_in_the_same_socket_is_another_player():
    identities = Identities()
    identities.leave(ann := identities.arrive(clone(0, "1-1").fingerprint("Ann")))
    assert identities.arrive(clone(0, "1-1").fingerprint("Bo")) != ann
    assert Identities().arrive(clone(5, "2-4").fingerprint("Ann")) == ann  # also after a restart
    assert identities.arrive(clone(1, "1-2").fingerprint("Ann")) == ann
    assert identities.arrive(clone(2, "1-3").fingerprint("Ann")) != ann


def test_a_named_port_is_followed_to_its_new_name_but_not_to_a_twin():
    named, printer = NamedPorts(["ttyusb0", "/dev/ttyUSB0"]), clone(1, "1-2")
    assert named.among([clone(0, "1-1"), printer]) == [clone(0, "1-1")]
    assert named.among([printer]) == [Port("/dev/ttyUSB0")]
    assert named.among([printer, clone(2, "1-1")]) == [clone(2, "1-1")]
    assert named.among([printer, clone(2, "1-1")]) == [clone(2, "1-1")]


def test_a_board_without_a_serial_number_is_remembered_only_in_its_socket():
    remember(clone(0, "1-1"), Known(True, 9600))
    assert recall(clone(7, "1-1")) == Known(True, 9600)
    assert recall(clone(0, "1-2")) is None


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff", b'{"1a86:7523@1-1": {"is_pad": "yes"}}'])
def test_a_damaged_memory_permits_nothing(damage):
    remember(clone(0, "1-1"), Known(True))
    state_path(FILE).write_bytes(damage)
    assert recall(clone(0, "1-1")) is None


def test_a_memory_that_cannot_be_saved_says_so(tmp_path):
    (tmp_path / "state").write_text("a file, where the folder should be")
    with pytest.raises(Problem, match="Cannot remember the serial ports"):
        remember(clone(0, "1-1"), Known(True))


def test_a_named_board_on_a_port_with_no_usb_id_is_the_same_under_another_port_name():
    identities = Identities()
    identities.leave(ann := identities.arrive(Port("/dev/rfcomm0").fingerprint("Ann")))
    assert identities.arrive(Port("/dev/rfcomm1").fingerprint("Ann")) == ann
    assert Identities().arrive(Port("/dev/rfcomm2").fingerprint("Ann")) == ann
