from pentapad.bridges.gamepad.layout import stick
from pentapad.bridges.gamepad.sdl_layout import controls_of, hat, parse_bindings, resting_triggers, usual_layouts

CONTROLS = controls_of(buttons=12, axes=6, hats=1)


def layout_of(entries):
    (layout,) = usual_layouts(parse_bindings(f"0300,Pad,{entries},platform:Windows,"), CONTROLS)
    return layout


def test_mapped_pad_steers_with_its_dpad_and_left_stick_and_fires_with_the_face():
    layout = layout_of("a:b1,b:b2,x:b0,y:b3,start:b9,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,leftx:a2,lefty:a3")
    assert layout.crosses == (hat(0), stick("AXIS_2", "AXIS_3"))
    assert sorted(layout.fire) == ["BUTTON_0", "BUTTON_1", "BUTTON_2", "BUTTON_3"]


def test_dpad_may_be_halves_of_axes():
    assert layout_of("a:b0,dpup:-a4,dpdown:+a4,dpleft:-a3,dpright:+a3").crosses == (stick("AXIS_3", "AXIS_4"),)


def test_stick_may_be_a_hat_or_upside_down():
    assert layout_of("a:b0,-lefty:h0.1,+lefty:h0.4,-leftx:h0.8,+leftx:h0.2").crosses == (hat(0),)
    assert layout_of("a:b0,leftx:a0,lefty:a1~").crosses == (("AXIS_1+", "AXIS_1-", "AXIS_0-", "AXIS_0+"),)


def test_only_a_trigger_with_a_whole_axis_rests_at_an_end():
    assert resting_triggers(parse_bindings("0300,Pad,lefttrigger:a4,righttrigger:+a2")) == {"AXIS_4": -1}


def test_unmapped_device_with_only_buttons_must_be_learned():
    assert usual_layouts({}, controls_of(buttons=10, axes=0, hats=0)) == ()
