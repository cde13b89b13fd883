"""A button that is held at start-up, which the simulated chip cannot show."""

import pytest

from pentapad.bridges.device import Changed, Notice
from pentapad.bridges.raspi_gpio.boxes import Box
from pentapad.bridges.raspi_gpio.bridge import GpioBridge
from pentapad.buttons import RELEASED, Buttons

FIRE = 24


class BoardWithFireHeld:
    def __init__(self):
        self.closed, self.on_edge = {FIRE}, {}

    def watch(self, pin, pull, on_edge):
        self.on_edge[pin] = on_edge
        return lambda: pin in self.closed


def test_a_button_held_from_the_start_is_complained_of_until_it_opens():
    board, reports = BoardWithFireHeld(), []

    def post(report):
        reports.append(report)
        if isinstance(report, Notice):
            if report.message is None:
                raise KeyboardInterrupt
            board.closed.clear()
            board.on_edge[FIRE](1.0, 1)

    with pytest.raises(KeyboardInterrupt):
        GpioBridge(board, [Box("Ann")], box_names_win=True, measures_bounce=False).run(post)
    found, held, complaint, released, withdrawn = reports
    assert (found.name, found.named_by_user) == ("Ann", True)
    assert (held, released) == (Changed(found.device, Buttons(fire=True)), Changed(found.device, RELEASED))
    assert complaint.message.cause == "GPIO24 (BOARD18), `fire` of Ann's box, reads as always pressed."
    assert withdrawn == Notice(complaint.subject, None)
