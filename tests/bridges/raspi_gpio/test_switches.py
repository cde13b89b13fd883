"""Edges that are late or lost, which the real kernel will not produce on demand."""

from itertools import takewhile

from pentapad.bridges.raspi_gpio.boxes import Box
from pentapad.bridges.raspi_gpio.switches import Switches

PIN = 17


class ScriptedBoard:
    """One pin. Each time that it is read, the next step gives its level and the edges that arrive just after."""

    def __init__(self, *steps):
        self._steps = [(False, []), *steps]

    def watch(self, pin, pull, on_edge):
        self._on_edge = on_edge
        return self._read

    def send(self, *edges):
        for ms, closed in edges:
            self._on_edge(ms / 1000, int(not closed))

    def _read(self):
        closed, edges = self._steps.pop(0)
        self.send(*edges)
        return closed


def changes_until_rest(board, *edges):
    switches = Switches(board, [Box(pins=(PIN,))])
    board.send(*edges)
    return [pressed for _, pressed in takewhile(lambda change: change[1] is not None, switches.changes())]


def test_a_lost_release_does_not_stick():
    assert changes_until_rest(ScriptedBoard((False, []), (False, [])), (0, True)) == [True, False]


def test_a_tap_whose_bounce_arrives_late_is_one_tap():
    board = ScriptedBoard((False, [(1, False), (2, True), (30, False)]), (False, []))
    assert changes_until_rest(board, (0, True)) == [True, False]


def test_a_press_whose_last_edge_arrives_late_is_not_released():
    board = ScriptedBoard((True, [(2, True)]), (True, []))
    assert changes_until_rest(board, (0, True), (1, False)) == [True]
