"""`pentapad flash`, with the real avrdude and the real bootloaders on the simulated Uno."""

import contextlib
import io
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from pentapad.bridges.serial_arduino import avrdude, choosing, flash, flash_cli, models
from pentapad.bridges.serial_arduino.ports import Port
from pentapad.errors import Problem
from pentapad.firmware.build import SHIPPED_SKETCHES
from tests.rigs.needs import need_program
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.serial_ports import FarEnd, Relay
from tests.rigs.tanks import moving
from tests.rigs.uno import BOUNCE, MEGA_BOOTLOADER, OLD_BOOTLOADER, TUTORIAL, Uno, optiboot
from tests.rigs.waiting import wait_for


def run_flash(*arguments, typed="", **env):
    need_program("avrdude")
    command = [*PENTAPAD, "flash", *arguments]
    result = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", env=os.environ | env)
    assert "Traceback" not in result.stderr
    return result.returncode, result.stdout + result.stderr


def plays(uno, server, screen, name):
    with Running(*PENTAPAD, "serial", uno.port, "--server", server.url):
        uno.press("left", BOUNCE)
        return screen.wait_for(lambda: moving(screen, name, "left"), timeout=60)


@pytest.mark.alone
def test_a_blank_uno_is_flashed_named_flashed_again_and_plays(server, screen):
    with Uno(None, bootloader=optiboot()) as uno:
        status, said = run_flash(uno.port, "--name", "Zoë", typed="y\n")
        assert (status, "says hello as Zoë." in said) == (0, True), said
        status, said = run_flash(uno.port, "--yes", "--sketch", "feedback")
        assert (status, "says hello as Zoë." in said) == (0, True), said
        assert plays(uno, server, screen, "Zoë")
        uno.send(b"HIT\n")
        uno.wait_for("out 10 1")  # the second sketch's motor


@pytest.mark.alone
def test_a_blank_nano_with_the_old_bootloader_is_flashed_and_plays(server, screen):
    def baud():
        """The bootloader's, until it has been told to leave after writing a page."""
        return 115200 if b"Q " in relay.received.partition(b"d\x00\x80F")[2][-8:] and relay.baud != 57600 else 57600

    with Uno(None, bootloader=OLD_BOOTLOADER) as uno:
        with Relay(uno, baud) as relay:
            status, said = run_flash(relay.port, "--yes")
        assert status == 0, said
        assert said.index("115200 baud") < said.index("57600 baud") < said.index("says hello.")
        assert plays(uno, server, screen, "Arduino")


@pytest.mark.alone
def test_a_nano_with_a_328pb_is_flashed_with_a_sensors_sketch():
    with Uno(None, bootloader=optiboot(signature=(0x1E, 0x95, 0x16))) as nano:
        status, said = run_flash(nano.port, "--yes", "--sketch", "encoder")
    assert (status, "encoder sketch for the atmega328pb" in said, "says hello" in said) == (0, True, True), said


@pytest.mark.alone
def test_a_blank_mega_is_flashed_and_plays(server, screen):
    with Uno(None, bootloader=MEGA_BOOTLOADER, mega=True) as mega:
        status, said = run_flash(mega.port, "--yes", "--board", "mega", "--name", "Zoë")
        assert status == 0, said
        assert plays(mega, server, screen, "Zoë")


@pytest.mark.alone
def test_a_chip_with_no_image_is_named_and_keeps_its_sketch():
    with Uno(TUTORIAL, bootloader=optiboot(signature=(0x1E, 0x94, 0x06))) as uno:
        status, said = run_flash(uno.port, "--yes")
        assert (status, "no ready-made image for the ATmega168" in said) == (1, True), said
        uno.forget()
        wait_for(lambda: "0,0,0,0,0" in [line.text for line in uno.lines()])


@pytest.mark.parametrize("typed", ["n\n", "\n", ""])
def test_without_a_yes_the_port_is_not_even_opened(typed):
    with Uno() as uno:
        status, said = run_flash(uno.port, typed=typed)
        assert (status, "Nothing was flashed." in said) == (1, True)
        assert "opened" not in [event.text for event in uno.events]


def test_it_says_when_a_bridge_has_the_port():
    with Uno() as uno, Running(*PENTAPAD, "serial", uno.port, "--test") as bridge:
        bridge.wait_for("released")
        status, said = run_flash(uno.port, "--yes")
        assert status == 1
        assert f"in use by a pentapad bridge (process {bridge.process.pid}).\nPress U" in said
        assert not bridge.count("lost")


def test_a_port_where_no_bootloader_answers(monkeypatch):
    monkeypatch.setattr(avrdude, "ASK_SECONDS", 0.3)
    flasher = flash.Flasher(avrdude.Avrdude(Path(need_program("avrdude"))), "joypad", None, None)
    with FarEnd() as board, pytest.raises(Problem, match=r"No bootloader answered.*--board"):
        flasher.flash(Port(board.port))


@pytest.mark.parametrize(
    "arguments, message",
    [(["--name", "漢" * 14], "too long to keep"), (["--name", "\u200b"], "cannot be a player's name"), ([], "no port")],
)
def test_mistakes_are_explained(tmp_path, arguments, message):
    status, said = run_flash(tmp_path / "absent", "--yes", *arguments)
    assert (status, message in said) == (1, True), said


@pytest.mark.parametrize(
    "usb_id, parts",
    [
        ("2341:0043", {"atmega328p"}),
        ("2a03:0042", {"atmega2560"}),
        *[(usb_id, {"atmega2560"}) for usb_id in ("2341:003f", "2341:0044")],
        *[(usb_id, {"atmega32u4"}) for usb_id in ("2341:8036", "2341:8037", "2341:0037", "1b4f:9206", "1b4f:9205")],
        *[(usb_id, set()) for usb_id in ("2e8a:0005", "0d28:0204", "303a:1001")],
        ("1a86:7523", {"atmega328p", "atmega2560"}),
    ],
)
def test_usb_ids_choose_the_bootloaders(usb_id, parts):
    flasher = flash.Flasher(None, "joypad", None, None)
    assert {bootloader.part for bootloader in flasher.bootloaders_for(Port("p", usb_id))} == parts


@pytest.mark.parametrize("usb_id, product", [("2341:1002", "UNO R4 WiFi"), ("239a:80f4", "Feather")])
def test_other_families_are_named_without_being_touched(usb_id, product):
    with pytest.raises(Problem, match=f"image for the {product}.*--board"):
        flash.Flasher(None, "joypad", None, None).bootloaders_for(Port("p", usb_id, product=product))


@pytest.mark.parametrize("board", [None, "promicro"])
def test_an_8_mhz_pro_micro_is_refused_since_the_image_would_take_its_usb_away(board):
    with pytest.raises(Problem, match=r"8 MHz.*--board"):
        flash.Flasher(None, "joypad", board, None).bootloaders_for(Port("p", "1b4f:9204"))


@pytest.mark.parametrize(
    "first, bootloader, is_written",
    [
        ("2341:8037", "2341:0037", True),
        ("1b4f:9206", "1b4f:9205", True),
        ("1b4f:9205", "1b4f:9205", True),
        ("1b4f:9206", "1b4f:9203", False),
    ],
)
def test_a_micro_is_written_only_while_a_16_mhz_bootloader_runs(monkeypatch, first, bootloader, is_written):
    plugged, written = [Port("p", first, socket="1-2")], []

    def restart(path, baud):
        assert (baud, first != bootloader) == (1200, True)
        plugged[0] = Port("q", bootloader, socket="1-2")
        return io.BytesIO()

    def write(self, path, _, image):
        written.append((plugged[0].usb_id, image.name))
        plugged[0] = Port("r", "2341:8036", socket="1-2")

    monkeypatch.setattr(flash, "usb_ports", lambda: plugged)
    monkeypatch.setattr(flash, "open_port", restart)
    monkeypatch.setattr(flash.time, "sleep", lambda seconds: None)
    monkeypatch.setattr(flash.Flasher, "_hear_hello", lambda self, port: None)
    monkeypatch.setattr(avrdude.Avrdude, "write", write)
    with contextlib.nullcontext() if is_written else pytest.raises(Problem, match="8 MHz"):
        assert flash.Flasher(avrdude.Avrdude(Path()), "joypad", None, None).flash(plugged[0]).path == "r"
    assert written == [(bootloader, "joypad-leonardo.hex")] * is_written


def test_the_choices_are_the_boards_and_images_that_there_are():
    assert [*models.BOOTLOADERS, *flash.micropython.HOW_TO_GET_IT] == flash_cli.BOARDS
    assert [board for board in flash_cli.BOARDS if board not in models.BOARD_OPTION] == []
    assert list(SHIPPED_SKETCHES) == flash_cli.SKETCHES


@pytest.mark.parametrize(
    "script, quoted",
    [
        ("echo 'error while loading shared libraries: libusb-0.1.so.4' >&2; exit 127", "libusb-0.1.so.4"),
        ('exec /usr/bin/avrdude -C /absent/avrdude.conf "$@"', "/absent/avrdude.conf"),
        ("exit 1", "ends without a word"),
    ],
)
def test_a_broken_avrdude_is_quoted_and_the_wiring_is_not_blamed(tmp_path, script, quoted):
    (tmp_path / "avrdude").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "avrdude").chmod(0o755)
    with FarEnd() as board:
        status, said = run_flash(board.port, "--yes", "--board", "uno", PATH=str(tmp_path))
    assert (status, "Cannot run" in said, quoted in said, "wires" in said) == (1, True, True, False), said


def test_each_asks_for_a_name_for_each_board_until_it_is_a_good_one(monkeypatch, capsys):
    listings = iter([[], *([Port(f"p{number}", "2341:0043")] for number in range(4))])
    flashed = []
    monkeypatch.setattr(choosing, "usb_ports", lambda: next(listings))
    monkeypatch.setattr(choosing.time, "sleep", lambda seconds: None)
    monkeypatch.setattr(flash.Flasher, "flash", lambda self, port: flashed.append((port.path, self.name)))
    monkeypatch.setattr("sys.stdin", io.StringIO(f"y\nAnn\nn\ny\n{'漢' * 14}\n Bo \ny\n\n"))
    with pytest.raises(StopIteration):
        flash_cli.flash.main(["--each"])
    assert flashed == [("p0", "Ann"), ("p2", "Bo"), ("p3", None)]
    assert "too long to keep" in capsys.readouterr().err


@pytest.mark.parametrize(
    "line", ["avrdude: Device signature = 0x1e9406 (probably m168)", "Device signature = 1E 94 06"]
)
def test_signatures_as_each_avrdude_prints_them(line):
    assert avrdude.signature_in(line) == "1e9406"


def test_without_avrdude_it_says_how_to_get_it(tmp_path):
    with FarEnd() as board:
        status, said = run_flash(board.port, "--yes", "--board", "uno", PATH=str(tmp_path), HOME=str(tmp_path))
    assert (status, "needs avrdude" in said, "install avrdude" in said) == (1, True, True)


@pytest.mark.alone
def test_the_newest_avrdude_of_the_arduino_ide_is_found_and_works(tmp_path):
    for version in ("6.3.0-arduino9", "6.3.0-arduino17"):
        folder = tmp_path / ".arduino15/packages/arduino/tools/avrdude" / version
        (folder / "bin").mkdir(parents=True)
        shutil.copy(need_program("avrdude"), folder / "bin")
    (folder / "etc").mkdir()  # so only the newer one can work
    shutil.copy("/etc/avrdude.conf", folder / "etc")
    with Uno(None, bootloader=optiboot()) as uno:
        status, said = run_flash(uno.port, "--yes", PATH=str(tmp_path), HOME=str(tmp_path))
    assert status == 0, said
