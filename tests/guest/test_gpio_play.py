"""One Pi as a whole cabinet: `pentapad play` and two boxes from the settings file, through lgpio."""

import pytest

from pentapad.bridges.raspi_gpio.board import Board
from pentapad.bridges.raspi_gpio.pins import PINS
from pentapad.testing import Screen
from tests.rigs.processes import PENTAPAD, Running, free_port
from tests.rigs.tanks import corridor_map, moving, still
from tests.rigs.virtual_gpio import counting_pulses, level, move

pytestmark = pytest.mark.timeout(900)

PATIENCE = 400
ANN = {"up": 17, "down": 27, "left": 22, "right": 23, "fire": 24}
BEN = {"up": 5, "down": 6, "left": 13, "right": 19, "fire": 26}
LED, BUZZER = 25, 12
SETTINGS = f"""
[[gpio.box]]
name = "Ann"
{"".join(f"{button} = {pin}{chr(10)}" for button, pin in ANN.items())}
[[gpio.box]]
name = "Ben"
pull = "down"
led = {LED}
buzzer = {BUZZER}
{"".join(f"{button} = {pin}{chr(10)}" for button, pin in BEN.items())}
"""


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cabinet")
    (folder / "settings.toml").write_text(SETTINGS)
    port, env = free_port(), {"PENTAPAD_CONFIG": f"{folder}/settings.toml", "PENTAPAD_STATE_DIR": str(folder)}
    flags = f"--host 127.0.0.1 --port {port} --seed 1 --bots 0 --no-browser --rules classic".split()
    with Running(*PENTAPAD, "play", *flags, "--map", corridor_map(folder), env=env, cwd=folder) as play:
        play.wait_until(lambda: "playing as Ann" in play.log and "playing as Ben" in play.log, PATIENCE)
        with Screen(f"127.0.0.1:{port}", timeout=PATIENCE) as screen:
            play.wait_until(lambda: screen.tank("Ann") and screen.tank("Ben"), PATIENCE)
            yield screen


def test_two_boxes_play_at_once(screen):
    for anns, bens in [("up", "down"), ("down", "up"), ("left", "right"), ("right", "left")]:
        move(ANN[anns], 0, 1, 0)
        move(BEN[bens], 1, 0, 1)
        screen.wait_for(lambda a=anns, b=bens: moving(screen, "Ann", a) and moving(screen, "Ben", b), PATIENCE)
        move(ANN[anns], 1, 0, 1)
        move(BEN[bens], 0, 1, 0)
        screen.wait_for(lambda: still(screen, "Ann") and still(screen, "Ben"), PATIENCE)


def test_a_10_ms_tap_fires_and_the_victims_led_and_buzzer_answer(screen):
    towards = "right" if screen.tank("Ben")["x"] > screen.tank("Ann")["x"] else "left"
    move(ANN[towards], 0, 1, gap=0.010)
    screen.wait_for(lambda: (tank := still(screen, "Ann")) and tank["direction"] == towards, PATIENCE)
    with counting_pulses() as pulses:

        def pulses_reach(count):
            expected = [(count, 0), (count, 0)]
            screen.wait_for(lambda: [(pulses(pin), level(pin)) for pin in (LED, BUZZER)] == expected, PATIENCE)

        for hits in (1, 2, 3):
            screen.wait_for(lambda: "bulletId" not in screen.tank("Ann"), PATIENCE)
            move(ANN["fire"], 0, 1, gap=0.010)
            pulses_reach(hits)
            screen.wait_for(lambda hits=hits: (screen.tank("Ben") or {"hp": 0})["hp"] == 3 - hits, PATIENCE)
        pulses_reach(3 + 3)  # the respawn


def test_no_other_pin_is_taken(screen):
    with Board() as board:
        taken = {pin for pin in PINS if board.line(pin).holder}
    assert taken == {*ANN.values(), *BEN.values(), LED, BUZZER}
