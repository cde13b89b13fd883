from dataclasses import replace

from pentapad.bridges.device import Changed, Found, Lost, Notice
from pentapad.bridges.gamepad.mappings import Mappings
from pentapad.bridges.gamepad.players import Gamepads
from pentapad.buttons import Buttons
from pentapad.settings import load_settings
from tests.bridges.gamepad.samples import BUTTONS, ENCODER


class Scripted:
    """A back end that leaves the telling to the test."""

    def watch(self, listener, stop):
        pass


def started():
    gamepads, reports = Gamepads(Scripted(), Mappings(load_settings())), []
    gamepads.run(reports.append)
    return gamepads, reports


def test_only_a_change_of_buttons_is_posted():
    gamepads, reports = started()
    gamepads.connected(ENCODER, print)
    for levels in ({"ABS_X": 0.1}, {"ABS_X": 0.9}, {"ABS_X": 1, "ABS_Z": 1}):
        gamepads.moved(ENCODER, levels)
    found, changed = reports
    assert found.joins_at_first_press
    assert changed == Changed(found.device, Buttons(right=True))


def test_pedal_where_the_stick_should_be_holds_nothing_at_rest():
    gamepads, reports = started()
    gamepads.connected(ENCODER, print)
    for pedal in (-1, -0.6, 0, 0.6, 1, 0.6, 0, -0.6, -1):
        gamepads.moved(ENCODER, {"ABS_X": 0, "ABS_Y": pedal})
    assert [report.buttons for report in reports[1:]] == [Buttons(down=True), Buttons()]


def test_mat_whose_arrows_all_fire_is_offered_a_lesson_until_it_steers():
    gamepads, reports = started()
    gamepads.connected(ENCODER, print)
    for arrow in BUTTONS[:4]:
        assert not any(isinstance(report, Notice) for report in reports)
        gamepads.moved(ENCODER, {"ABS_X": 0, arrow: 1})
    assert reports[-1].message.endswith("has not steered yet. If it cannot, run: pentapad gamepad --learn")
    gamepads.moved(ENCODER, {"ABS_X": 1})
    assert reports[-1] == Notice(ENCODER.address, None)


def test_split_device_is_two_players_who_come_and_go_together():
    Mappings(load_settings()).save(ENCODER, [BUTTONS[:5], BUTTONS[5:]], None)
    gamepads, reports = started()
    gamepads.connected(ENCODER, print)
    gamepads.moved(ENCODER, {"BTN_0": 1, "BTN_9": 1})
    gamepads.disconnected(ENCODER)
    gamepads.connected(ENCODER, print)
    one, two, *again = (report.device for report in reports if isinstance(report, Found))
    assert one != two
    assert reports[2:6] == [Changed(one, Buttons(up=True)), Changed(two, Buttons(fire=True)), Lost(one), Lost(two)]
    assert again == [one, two]


def test_death_rumbles_longer_than_a_hit_and_a_lost_pad_not_at_all():
    gamepads, reports = started()
    pulses = []
    gamepads.connected(ENCODER, pulses.append)
    for feedback in ("HIT", "DIED", "SPAWNED"):
        gamepads.feedback(reports[0].device, feedback)
    gamepads.disconnected(ENCODER)
    gamepads.feedback(reports[0].device, "HIT")
    assert pulses == [1, 4]


def test_pad_with_no_usual_layout_is_told_to_learn_until_it_is_unplugged():
    gamepads, reports = started()
    mat = replace(ENCODER, usual_layouts=())
    gamepads.connected(mat, print)
    gamepads.moved(mat, {"BTN_0": 1})
    gamepads.disconnected(mat)
    complaint, withdrawal = reports
    assert "pentapad gamepad --learn" in complaint.message.advice
    assert withdrawal == Notice(complaint.subject, None)
