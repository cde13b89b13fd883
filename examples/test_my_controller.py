"""How to test a controller of your own. Run: pytest test_my_controller.py"""

from pentapad import Controller
from pentapad.testing import Screen, Server


def test_left_turns_the_tank():
    with Server() as server, Screen(server.url) as screen, Controller("Ann", server.url) as pad:
        pad.press("left")
        tank = screen.wait_for(lambda: (tank := screen.tank("Ann")) and tank["isMoving"] and tank)
        assert tank["direction"] == "left"
