"""The library and its examples for the chips that have no simulator, run on this computer with a stand-in core."""

import itertools
import subprocess
from typing import NamedTuple

import pytest

from pentapad import Controller
from pentapad.address import parse_address
from pentapad.firmware.build import EXAMPLES, FIRMWARE
from pentapad.testing import Screen, Server
from tests.rigs.needs import ROOT, need_program
from tests.rigs.processes import Running
from tests.rigs.tanks import corridor_server, moving, new_room, open_fire, still
from tests.rigs.uno import cached

CORE = ROOT / "tests" / "rigs" / "other_chips"
LIBRARY = FIRMWARE / "Pentapad" / "src"


class Chip(NamedTuple):
    defines: str
    buttons: tuple  # as docs/guides/boards.md gives them
    axes: tuple
    supply_mv: int


CHIPS = {
    "ESP32": Chip("ARDUINO_ARCH_ESP32 CONFIG_IDF_TARGET_ESP32", (4, 5, 18, 19, 21), (34, 35), 3300),
    "ESP32-C3": Chip("ARDUINO_ARCH_ESP32 CONFIG_IDF_TARGET_ESP32C3", (3, 4, 5, 6, 7), (0, 1), 3300),
    "RP2040": Chip("ARDUINO_ARCH_RP2040", (2, 3, 4, 5, 6), (26, 27), 3300),
    "Uno R4": Chip("ARDUINO_ARCH_RENESAS", (2, 3, 4, 5, 6), (14, 15), 5000),
}


def example(name):
    return (EXAMPLES / name / f"{name}.ino").read_text()


def build(source, chip):
    """The program. Any warning fails."""
    compiler = [need_program("g++"), "-std=gnu++11", "-Wall", "-Wextra", "-Werror", f"-I{CORE}", f"-I{LIBRARY}"]
    compiler += [f"-D{name}" for name in CHIPS[chip].defines.split()]
    sources = sorted([*CORE.iterdir(), *LIBRARY.iterdir()])

    def build_library(folder):
        subprocess.run([*compiler, "-c", *(path for path in sources if path.suffix == ".cpp")], cwd=folder, check=True)

    def build_sketch(folder):
        (folder / "sketch.cpp").write_text(source)
        objects = cached(sources, chip, build_library).glob("*.o")
        subprocess.run([*compiler, "sketch.cpp", *objects, "-o", "sketch"], cwd=folder, check=True)

    return cached(sources, chip + source, build_sketch) / "sketch"


def states(source, chip, *commands):
    script = "".join(f"{command}\n" for command in commands)
    result = subprocess.run([build(source, chip)], input=script, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stderr
    return [state for state, _ in itertools.groupby(line for line in result.stdout.split("\n") if len(line) == 5)]


def voltages(chip, *positions):
    for x_mv, y_mv in positions:
        yield from (f"analog {CHIPS[chip].axes[0]} {x_mv}", f"analog {CHIPS[chip].axes[1]} {y_mv}", "wait 20")


@pytest.mark.parametrize("chip", CHIPS)
@pytest.mark.parametrize("sketch", ["joypad", "feedback"])
def test_each_pin_has_its_place(sketch, chip):
    commands = [command for pin in CHIPS[chip].buttons for command in ("wait 20", f"press {pin}")]
    assert states(example(sketch), chip, *commands, "wait 20") == ["-----", "U----", "UD---", "UDL--", "UDLR-", "UDLRF"]


@pytest.mark.parametrize("chip", CHIPS)
@pytest.mark.parametrize("sketch", ["encoder", "touch", "distance", "nes"])
def test_a_sensor_example_uses_only_pins_that_the_chip_can_spare(sketch, chip):
    assert states(example(sketch), chip, "wait 300") == ["-----"]


@pytest.mark.parametrize("chip", CHIPS)
@pytest.mark.parametrize("resolution", ["", "analogReadResolution(12);"])
def test_a_stick_at_rest_holds_nothing_and_reaches_every_side(chip, resolution):
    source = example("thumbstick").replace("void setup() {", "void setup() {" + resolution)
    full = CHIPS[chip].supply_mv
    rest = (full // 2, full // 2)
    moves = voltages(chip, rest, (full * 6 // 10, full * 4 // 10), (full, full), rest, (0, 0), rest)
    assert states(source, chip, *moves) == ["-----", "-D-R-", "-----", "U-L--", "-----"]


def test_a_12_bit_stick_that_is_held_at_power_on_does_not_drift_afterwards():
    source = example("thumbstick").replace("void setup() {", "void setup() { analogReadResolution(12);")
    assert states(source, "RP2040", *voltages("RP2040", (300, 300), (1650, 1650)))[-1] == "-----"


@pytest.mark.parametrize("chip", CHIPS)
def test_a_full_tilt_presses(chip):
    moves = voltages(chip, (1650, 1650), (1980, 1650), (1650, 1320))
    assert states(example("tilt"), chip, *moves) == ["-----", "--L--", "U----"]


@pytest.mark.parametrize("full_ms, taps", [(300, 2), (3000, 0)])
def test_presses_wait_for_a_full_port_but_not_for_one_that_nobody_reads(full_ms, taps):
    tap = ["press 6", "wait 20", "release 6", "wait 20"]
    commands = ["wait 20", "room 0", *tap, *tap, f"wait {full_ms}", "room 64", "wait 100"]
    assert states(example("joypad"), "RP2040", *commands).count("----F") == taps


def test_the_library_compiles_for_a_chip_with_one_analogue_input():
    command = [need_program("g++"), "-fsyntax-only", "-DARDUINO_ARCH_ESP8266", f"-I{CORE}", LIBRARY / "Pentapad.cpp"]
    assert subprocess.run(command).returncode == 0


def wireless(chip, server, room="", invite=""):
    source = example("wifi").replace("192.168.1.20", "127.0.0.1").replace("3000", server.url.rpartition(":")[2])
    source = source.replace('Room[] = ""', f'Room[] = "{room}"').replace('PlayerName[] = ""', 'PlayerName[] = "Zoë"')
    source = source.replace('Invite[] = ""', f'Invite[] = "{invite}"')
    return Running(build(source, chip), "--real-time", stdin=subprocess.PIPE)


@pytest.mark.parametrize("chip", CHIPS)
def test_the_wifi_sketch_plays_under_its_name_in_its_room(server, chip):
    code, left = new_room(server), CHIPS[chip].buttons[2]
    with Screen(server.url, code) as screen, wireless(chip, server, code) as board:
        board.wait_for("JOINED Zoë")
        assert board.count("no delay") == (chip != "Uno R4")  # whose core has no such call
        board.type(f"press {left}")
        screen.wait_for(lambda: moving(screen, "Zoë", "left"))
        board.type(f"release {left}")
        screen.wait_for(lambda: still(screen, "Zoë"))


def test_the_wifi_sketch_feels_a_hit_and_outlives_the_server(tmp_path):
    with corridor_server(tmp_path) as server, Screen(server.url) as screen, wireless("ESP32", server) as board:
        with Controller("Ann", server.url) as ann:
            open_fire(screen, ann, "Zoë")
            board.wait_for("HIT")
            board.wait_for("pin 2 is high")
        server.stop()
        board.type("press 4")
        server.start()
        server.host(remove=screen.wait_for(lambda: moving(screen, "Zoë", "up"))["playerId"])
        board.wait_for("REMOVED")


def test_the_wifi_sketch_needs_the_invitation():
    with Server("--invite-only") as server:
        with wireless("ESP32", server) as board:
            board.wait_for("403 Forbidden")
        with wireless("ESP32", server, invite=parse_address(server.host()["joinUrl"]).invite) as board:
            board.wait_for("JOINED Zoë")


def test_the_wifi_sketch_shows_why_it_was_turned_away(server):
    with wireless("ESP32", server, "ZZ9999") as board:
        board.wait_for("ERROR ")
        assert not board.count("JOINED")
