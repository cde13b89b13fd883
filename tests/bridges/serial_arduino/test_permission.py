"""Which ports the bridge opens, as devices come and go in pyserial's list. tests/guest has the real kernel's."""

from types import SimpleNamespace

import pytest
from serial.tools.list_ports_common import ListPortInfo

from pentapad.bridges.serial_arduino import bridge
from pentapad.bridges.serial_arduino.memory import FILE, Known, recall, remember
from pentapad.bridges.serial_arduino.named_ports import NamedPorts
from pentapad.bridges.serial_arduino.ports import Port, usb_ports
from pentapad.files import save_privately, state_path
from pentapad.settings import default_path, load_settings

REMEMBERED_BY_0_1 = """{
  "2341:0043:5573932": {"is_pad": true, "baud": 115200, "may_be_quiet": false},
  "1a86:7523@1-1": {"is_pad": true, "baud": 9600, "may_be_quiet": true},
  "1a86:7523@1-2:x.0": {"is_pad": false, "baud": 115200, "may_be_quiet": false}
}"""


class Desk:
    def __init__(self, folder, monkeypatch):
        self.folder, self.listed, self.opened, self.said, self.changes = folder, {}, [], [], 0
        monkeypatch.setattr("serial.tools.list_ports.comports", lambda: list(self.listed.values()))
        monkeypatch.setattr(bridge, "ports_stamp", lambda: -self.changes)  # as after a clock that steps back
        monkeypatch.setattr(bridge, "Board", self._board)
        self.bridge = None

    def _board(self, port, *_):
        self.opened.append(port.socket)
        return SimpleNamespace(start=lambda: None, is_alive=lambda: True, ident=None, gave_up=False)

    def plug(self, socket, usb_id="1a86:7523", **facts):
        self.changes += 1
        (node := self.folder / f"tty{self.changes}").touch()
        info = self.listed[socket] = ListPortInfo(str(node))
        vars(info).update({"vid": int(usb_id[:4], 16), "pid": int(usb_id[5:], 16), "location": socket} | facts)
        return self.look()

    def unplug(self, socket):
        self.changes += 1
        del self.listed[socket]
        return self.look()

    def start(self):
        self.bridge, self.opened = bridge.SerialBoards(), []
        self.bridge._to_daemon = lambda report: self.said.append(str(report.message))
        return self.look()

    def stop(self):
        self.bridge = None

    def look(self, key=""):
        """The sockets that have been opened since the start."""
        if self.bridge:
            self.bridge._scan()
            self.bridge._handle_key(key, self.bridge._prompt(has_keyboard=bool(key)))
            for watched in self.bridge._watched.values():
                self.bridge._keep_board_running(watched)
        return self.opened


@pytest.fixture
def desk(tmp_path, monkeypatch):
    return Desk(tmp_path, monkeypatch)


def test_a_clone_is_a_known_pad_only_while_it_stays_plugged_in(desk):
    desk.start()
    assert desk.plug("1-1") == ["1-1"]
    remember(usb_ports()[0], Known(True))
    assert desk.start() == ["1-1"]
    desk.stop(), desk.unplug("1-1"), desk.plug("1-1")
    assert desk.start() == []
    assert any('sockets = ["1a86:7523@1-1"]' in said for said in desk.said)


@pytest.mark.parametrize("usb_id", ["1a86:7523", "1234:5678"])
def test_a_port_that_was_left_alone_stays_so_when_its_link_drops(desk, usb_id):
    desk.plug("1-1", usb_id), desk.start(), desk.unplug("1-1")
    assert desk.plug("1-1", usb_id) == []
    assert desk.plug("1-2") == ["1-2"]


@pytest.mark.parametrize("answer", ["n", ""])
def test_a_port_is_the_same_when_windows_adds_an_interface_to_its_location(desk, answer):
    desk.plug("1-1"), desk.start(), desk.look(answer)
    desk.listed["1-1"].location = "1-1:x.0"
    assert desk.plug("1-2", "2341:8036", location="1-2:x.0") == ["1-2"]


@pytest.mark.parametrize(
    "facts",
    [{"usb_id": "2c99:0002"}, {"usb_id": "1d50:614e"}, {"product": "Ender-3"}, {"manufacturer": "marlinfw.org"}],
)
def test_what_says_that_it_is_a_printer_is_not_opened_even_when_new(desk, facts):
    desk.start()
    assert desk.plug("1-1", **facts) == []
    assert any("it is a printer" in said for said in desk.said)


def test_a_cabinets_socket_is_written_to_the_settings_and_opened_from_then_on(desk):
    desk.plug("1-1"), desk.start()
    assert desk.look("a") == ["1-1"]
    assert default_path().read_text() == '[serial]\nsockets = ["1a86:7523@1-1"]\n'
    desk.stop(), desk.unplug("1-1"), desk.plug("1-1"), desk.plug("1-2")
    assert desk.start() == ["1-1"]


def test_what_0_1_remembered_still_counts(desk):
    save_privately(state_path(FILE), REMEMBERED_BY_0_1)
    save_privately(default_path(), '[names]\n"2341:8036@1-4:x.0" = "Ann"\n')
    desk.plug("1-1"), desk.plug("1-3", "2341:0043", serial_number="5573932"), desk.start()
    assert desk.plug("1-2") == ["1-3"]
    assert desk.look("y") == ["1-3", "1-1"]
    assert recall(usb_ports()[0]) == Known(True, 9600, may_be_quiet=True)
    assert load_settings().name_for("2341:8036@1-4") == "Ann"


def test_a_named_pads_name_is_not_inherited_by_a_printer_whose_link_drops():
    named, pad = NamedPorts(["/dev/ttyUSB0"]), Port("/dev/ttyUSB0", "1a86:7523", socket="1-1")
    assert named.among([pad, Port("/dev/ttyUSB1", "1a86:7523", socket="1-2")]) == [pad]
    named.among([])
    assert named.among([Port("/dev/ttyUSB0", "1a86:7523", socket="1-2")]) == []


def test_nor_by_one_that_is_plugged_in_later_and_says_what_it_is():
    named, pad = NamedPorts(["/dev/ttyACM0"]), Port("/dev/ttyACM0", "2341:0043", "5573932")
    assert named.among([pad]) == [pad]
    named.among([])
    assert named.among([Port("/dev/ttyACM0", "2c99:0002", "CZPX1234")]) == []
    assert named.among([pad]) == [pad]


def test_a_pad_whose_name_only_sounds_like_a_printer_plays_when_named_and_survives_a_jog():
    named, pad = NamedPorts(["/dev/ttyACM0"]), Port("/dev/ttyACM0", "2e8a:000a", "E6614103", product="Duet pad")
    assert named.among([pad]) == [pad]
    named.among([])
    assert named.among([pad]) == [pad]


def test_a_pad_named_by_a_link_plays_though_the_link_comes_after_its_port(tmp_path):
    link, pad = tmp_path / "by-id", Port(str(tmp_path / "ttyUSB0"), "1a86:7523", socket="1-1")
    named = NamedPorts([str(link)])
    named.among([]), named.among([pad])
    link.symlink_to(pad.path)
    assert named.among([pad]) == [pad]


def test_a_link_that_twins_share_does_not_pass_to_one_that_has_stood_by(tmp_path):
    link, printer = tmp_path / "by-id", Port(str(tmp_path / "ttyUSB1"), "1a86:7523", socket="1-2")
    named = NamedPorts([str(link)])
    for listed in [[], *[[printer]] * 10]:
        named.among(listed)
    link.symlink_to(printer.path)
    assert named.among([printer]) == []
