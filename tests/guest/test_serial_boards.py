"""Finding boards, the rule about opening ports, and the doctor's findings, against the real kernel."""

import contextlib
import fcntl
import io
import os
import shutil
import subprocess
import termios
import threading
import time

from click.testing import CliRunner

from pentapad.bridges.device import Found, Lost, Notice
from pentapad.bridges.serial_arduino import bridge, choosing, flash, flash_cli
from pentapad.bridges.serial_arduino.checks import check
from pentapad.bridges.serial_arduino.flash import Flasher
from pentapad.bridges.serial_arduino.memory import Known, remember
from pentapad.bridges.serial_arduino.ports import port_at, usb_ports
from pentapad.errors import Problem
from pentapad.firmware.build import FIRMWARE
from pentapad.settings import Settings, default_path, load_settings
from tests.rigs.nobody import as_nobody
from tests.rigs.processes import PENTAPAD, Running, open_files
from tests.rigs.tanks import moving, still
from tests.rigs.uno import BOUNCE, Uno
from tests.rigs.usb_board import UsbBoard, UsbUno
from tests.rigs.waiting import wait_for

PAD = b"PENTAPAD 1 Ann\n-----\n"
PRINTER = b"echo:busy processing\n"


def test_a_board_is_found_pulled_with_a_button_held_and_returns_under_another_name(server, screen):
    with (
        Uno(FIRMWARE / "images" / "joypad-uno.hex", stepped=True) as uno,
        UsbUno(uno) as board,
        UsbBoard(usb_id="1234:5678") as bystander,
    ):
        bystander.plug(socket=1)
        with Running(*PENTAPAD, "serial", "--server", server.url) as running:
            running.wait_for("does not look like a pad", timeout=400)  # so it has started
            first_port = board.plug(socket=0)
            board.press("up", BOUNCE)
            player = screen.wait_for(lambda: moving(screen, "Arduino", "up"), timeout=120)["playerId"]
            board.unplug()
            running.wait_for("lost")
            screen.wait_for(lambda: still(screen, "Arduino") or not screen.tank("Arduino"))
            uno.release("up")
            screen.wait_for(lambda: not screen.tank("Arduino"))

            with UsbBoard(usb_id="1234:9999") as squatter:
                assert squatter.plug(socket=0) == first_port
                assert board.plug(socket=2) != first_port
                board.press("right", BOUNCE)
                assert screen.wait_for(lambda: moving(screen, "Arduino", "right"), timeout=120)["playerId"] == player
        assert bystander.received == b""


class Bridge:
    """The serial side of the bridge, on a thread, with a list in place of the daemon loop and keys from the test."""

    def __init__(self, monkeypatch, has_keyboard=False, **options):
        self.reports, self.keys, self.rounds, self.is_there = [], [], 0, has_keyboard
        monkeypatch.setattr(bridge, "Keyboard", lambda: contextlib.nullcontext(self))
        kind = bridge.SerialBoards(settings=Settings(default_path(), ""), **options)
        self._thread = threading.Thread(target=self._run, args=[kind])

    def wait(self, seconds):
        self.rounds += 1
        time.sleep(seconds)
        if (key := self.keys.pop(0) if self.keys else "") == "ctrl-c":
            raise KeyboardInterrupt
        return key

    def settle(self):
        rounds = self.rounds
        wait_for(lambda: self.rounds >= rounds + 3)

    def said(self, text):
        return any(text in str(report.message) for report in self.reports if isinstance(report, Notice))

    def of_kind(self, kind):
        return [report for report in self.reports if isinstance(report, kind)]

    def _run(self, kind):
        with contextlib.suppress(KeyboardInterrupt):
            kind.run(self.reports.append)

    def __enter__(self):
        self._thread.start()
        wait_for(lambda: self.rounds)
        return self

    def __exit__(self, *_):
        self.keys.append("ctrl-c")
        self._thread.join()


def is_open(path):
    return path in open_files(os.getpid())


def known_pad(board, **details):
    remember(port_at(board.plug(), usb_ports()), Known(True, **details))


def test_with_no_terminal_a_port_that_was_there_is_listed_and_left_shut(monkeypatch):
    with UsbBoard(repeats=PAD) as board:
        board.plug()
        with Bridge(monkeypatch) as running:
            running.settle()
            assert running.said(f"name it: pentapad serial {board.port}")
            assert not running.said("Waiting for")
            assert not is_open(board.port)


def test_each_port_is_asked_about_once_and_pads_play_meanwhile(monkeypatch):
    with UsbBoard(repeats=PAD, serial="5573932") as pad, UsbBoard(repeats=PRINTER, usb_id="1a86:55d4") as printer:
        pad.plug(socket=0), printer.plug(socket=1)
        with Bridge(monkeypatch, has_keyboard=True) as running:
            wait_for(lambda: running.said(f"Is {pad.port} (Arduino Uno) a pad? Opening it restarts"))
            running.keys.append("y")
            wait_for(lambda: running.of_kind(Found) and running.said(f"Is {printer.port} (CH9102 serial chip) a pad?"))
            running.keys.append("n")
            wait_for(lambda: running.said(f"Leaving {printer.port}"))
        [device] = [found.device for found in running.of_kind(Found)]

        pad.unplug(), pad.plug(socket=2)
        with Bridge(monkeypatch, has_keyboard=True) as running:
            assert wait_for(lambda: running.of_kind(Found))[0].device == device
            printer.unplug(), running.settle(), printer.plug(socket=1), running.settle()
            assert not running.said("a pad?")
            assert not running.said(f"Waiting for {printer.port}")


def test_a_printer_in_a_former_pads_socket_stays_shut_even_when_its_link_drops(monkeypatch):
    with UsbBoard(repeats=PAD, usb_id="1a86:55d4") as pad, UsbBoard(repeats=PRINTER, usb_id="1a86:55d4") as printer:
        with Bridge(monkeypatch) as running:
            pad.plug(socket=0)
            wait_for(lambda: running.of_kind(Found))
        with Bridge(monkeypatch) as running:  # it has stayed plugged in
            wait_for(lambda: running.of_kind(Found))
        pad.unplug(), printer.plug(socket=0)
        with Bridge(monkeypatch) as running:
            running.settle(), printer.unplug(), running.settle(), printer.plug(socket=0), running.settle()
            assert running.said(f"Not opening {printer.port}")
            assert not running.said("Waiting for")


def test_a_new_port_whose_name_says_printer_stays_shut(monkeypatch):
    with UsbBoard(repeats=PRINTER, product="Original Prusa i3") as printer, Bridge(monkeypatch) as running:
        printer.plug()
        wait_for(lambda: running.said("says that it is a printer"))
        assert not running.said("Waiting for")


def test_a_new_port_that_is_no_pad_is_let_go_unwritten_and_stays_shut(monkeypatch):
    with UsbBoard(repeats=PRINTER) as printer, Bridge(monkeypatch, patience=3) as running:
        printer.plug()
        wait_for(lambda: running.said("Let go of") and not is_open(printer.port))
        assert running.said('says "echo:busy processing"')
        running.reports.clear()
        running.keys += "uu"
        running.settle()
        assert not running.said("Waiting for")
        assert b"?" not in printer.received  # the kernel may echo a few bytes while the port is being set up


def test_a_named_port_is_followed_to_its_new_name(monkeypatch):
    with UsbBoard(repeats=PAD) as pad, UsbBoard(usb_id="1234:5678") as squatter:
        named = pad.plug()
        with Bridge(monkeypatch, named=[named]) as running:
            wait_for(lambda: running.of_kind(Found))
            pad.unplug()
            wait_for(lambda: running.of_kind(Lost))
            assert squatter.plug(socket=1) == named != pad.plug(socket=2)
            wait_for(lambda: len(running.of_kind(Found)) == 2)
            assert len({found.device for found in running.of_kind(Found)}) == 1


def verdicts():
    return {finding.subject.split(" (")[0]: finding.verdict for finding in check(load_settings())}


def problems():
    return [verdict for verdict in verdicts().values() if isinstance(verdict, Problem)]


def test_a_chip_that_has_lost_its_port_points_to_brltty(monkeypatch):
    with UsbBoard(usb_id="1a86:55d4") as board, Bridge(monkeypatch) as running:
        board.plug()
        board.driver("unbind")
        wait_for(lambda: running.said("has no port. The likely cause is brltty"))
        [problem] = problems()
        assert "CH9102" in problem.cause
        assert "Unless you need it for braille" in problem.advice
        board.driver("bind")
        wait_for(lambda: Notice("portless chip", None) in running.reports[-20:])
        assert not any("brltty" in str(verdict) for verdict in verdicts().values())


def test_so_does_a_port_that_vanishes_at_once(monkeypatch):
    monkeypatch.setattr(bridge, "VANISH_SECONDS", 60)  # everything is slow here
    with UsbBoard() as board, Bridge(monkeypatch) as running:
        board.plug(), running.settle(), board.unplug()
        wait_for(lambda: running.said("vanished just after it appeared. The likely cause is brltty"))


def test_the_doctor_opens_only_a_remembered_pad_and_tells_what_it_said():
    assert problems() == []
    with UsbBoard(repeats=PAD) as board:
        board.plug()
        assert "It was not opened" in verdicts()[board.port]
        assert b"\n?" not in board.received
        remember(usb_ports()[0], Known(True))
        assert 'It said "PENTAPAD 1 Ann", and its buttons read -----.' in verdicts()[board.port]
        assert problems() == []


def test_the_doctor_finds_a_pad_that_is_silent_or_says_something_else():
    with UsbBoard() as board:
        known_pad(board)
        assert f"pentapad flash {board.port}" in verdicts()[board.port].advice
        remember(usb_ports()[0], Known(True, may_be_quiet=True))
        assert "as is usual" in verdicts()[board.port]
        board.repeats = b"21.5 degrees\n"
        assert 'says "21.5 degrees"' in verdicts()[board.port].cause
        board.repeats = b"0,0,0,0,1\n"
        assert "no hello, and its buttons read ----F" in verdicts()[board.port]


def test_permission_denied_names_the_group(monkeypatch):
    for name in ("HOME", "PENTAPAD_CONFIG"):
        monkeypatch.setenv(name, "/nonexistent")
    with UsbBoard(repeats=PAD) as board:
        board.plug()
        with as_nobody(), Bridge(monkeypatch, named=[board.port]) as running:
            [problem] = problems()
            wait_for(lambda: running.said("permission denied"))
        assert "usermod -aG dialout $USER    then log out and in again" in problem.advice
        with as_nobody("dialout"):
            assert problems() == []


@contextlib.contextmanager
def program_called(name, folder, **options):
    with subprocess.Popen([shutil.copy("/bin/sleep", folder / name), "300"], **options) as process:
        try:
            yield
        finally:
            process.kill()


def test_the_doctor_names_who_holds_a_port(tmp_path):
    with UsbBoard(repeats=PAD) as board:
        known_pad(board)
        with (
            os.fdopen(os.open(board.port, os.O_RDONLY | os.O_NOCTTY)) as port,
            program_called("monitor", tmp_path, stdin=port),
        ):
            [problem] = problems()
        assert "in use by monitor (process" in problem.cause
        assert problems() == []


def test_a_port_that_root_holds_for_a_while_points_to_modem_manager_and_then_plays(monkeypatch):
    with UsbBoard(repeats=PAD) as board:
        probing = os.open(board.plug(), os.O_RDWR | os.O_NOCTTY)
        fcntl.ioctl(probing, termios.TIOCEXCL)
        with as_nobody("dialout"), Bridge(monkeypatch, named=[board.port]) as running:
            wait_for(lambda: running.said("ModemManager may be trying it"))
            os.close(probing)
            wait_for(lambda: running.of_kind(Found))


def test_the_doctors_rule_against_modem_manager_works(tmp_path):
    with UsbBoard() as board:
        board.plug()
        assert "ModemManager" not in verdicts()
        with program_called("ModemManager", tmp_path):
            command = verdicts()["ModemManager"].partition("run: ")[2].replace("sudo ", "")
            subprocess.run(f"mkdir -p /etc/udev/rules.d && {command} && udevadm control -R", shell=True, check=True)
            board.unplug(), board.plug()
            assert "ModemManager" not in verdicts()


def test_flash_never_guesses_and_asks_even_with_yes_unless_a_port_is_named():
    def refusal():
        return CliRunner().invoke(flash_cli.flash, ["--yes"], input="n\n")

    assert refusal().exception.cause == "No board was found."
    with UsbBoard() as one, UsbBoard(usb_id="1a86:55d4") as two:
        one.plug(socket=0)
        assert f"Replace the program on {one.port} (Arduino Uno)?" in refusal().output
        two.plug(socket=1)
        assert "more than one board" in refusal().exception.cause


def test_flash_each_takes_new_boards_in_turn_and_goes_on_after_a_failure(monkeypatch):
    """Only the choosing is tried here: avrdude's time-outs are too short for a simulator inside an emulator."""
    flashed, said = [], []

    def pretend(self, port):
        flashed.append(port.serial)
        if port.serial == "BROKEN":
            raise Problem("It failed.", "Try again.")
        if port.serial == "LAST01":
            raise SystemExit
        return port

    def each():
        with contextlib.suppress(SystemExit):
            choosing.flash_each(Flasher(None, "joypad", None, None))

    monkeypatch.setattr(Flasher, "flash", pretend)
    monkeypatch.setattr("click.confirm", lambda question: True)
    monkeypatch.setattr("click.echo", lambda text, err=False: said.append(text))
    with UsbBoard(serial="PRINTER") as printer:
        printer.plug(socket=1)
        threading.Thread(target=each, daemon=True).start()
        wait_for(lambda: said)
        for serial in ("FIRST1", "BROKEN", "LAST01"):
            with UsbBoard(serial=serial) as board:
                board.plug()
                wait_for(lambda: serial in flashed)  # noqa: B023
    assert flashed == ["FIRST1", "BROKEN", "LAST01"]
    assert said[-1].startswith("1 flashed so far")


def test_flash_follows_a_leonardo_to_its_bootloaders_port_and_back(monkeypatch):
    """The ports are real. The chip and avrdude are stand-ins, since the simulator has no ATmega32U4."""
    written, open_port = [], flash.open_port

    def swap(leaving, coming):
        leaving.unplug()
        coming.plug()

    def touch(path, baud):
        assert baud == 1200
        open_port(path, baud).close()
        swap(sketch, bootloader)
        return io.BytesIO()

    class Avrdude:
        def write(self, path, _, image):
            written.append((port_at(path, usb_ports()).usb_id, image.name))
            swap(bootloader, sketch)

    monkeypatch.setattr(flash, "open_port", touch)
    with UsbBoard(repeats=PAD, usb_id="2341:8036") as sketch, UsbBoard(usb_id="2341:0036") as bootloader:
        port = Flasher(Avrdude(), "joypad", None, None).flash(port_at(sketch.plug(), usb_ports()))
        assert (written, port.usb_id) == ([("2341:0036", "joypad-leonardo.hex")], "2341:8036")
