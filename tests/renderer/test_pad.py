"""The phone page, with real touches."""

import json

import pytest

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.renderer.helpers import FAKE_GAMEPADS, RECORD_INPUT, SIDEWAYS, UPRIGHT, expect, join, names_on, until


class Thumbs:
    def __init__(self, page):
        self._page = page
        self._devtools = page.context.new_cdp_session(page)
        self._down = {}

    def put(self, thumb, *buttons):
        """On a button, or midway between two."""
        boxes = [self._page.locator(f"#{button}").bounding_box() for button in buttons]
        x, y = (sum(b[at] + b[size] / 2 for b in boxes) / len(boxes) for at, size in (("x", "width"), ("y", "height")))
        kind = "touchMove" if thumb in self._down else "touchStart"
        self._down[thumb] = {"id": thumb, "x": x, "y": y}
        self._touch(kind, list(self._down.values()))

    def lift(self, thumb):
        self._touch("touchEnd", [self._down.pop(thumb)])

    def cancel(self):
        self._down.clear()
        self._touch("touchCancel", [])

    def _touch(self, kind, points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def holds(page, buttons):
    until(page, f"sent[sent.length - 1] === {json.dumps(buttons)}")


@pytest.mark.parametrize("phone", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_two_thumbs_steer_slide_and_fire(server, screen, open_page, phone):
    pad = join(open_page(f"{server.url}/pad", before=RECORD_INPUT, **phone), "Ann")
    for control in ("#dpad", "#fire"):
        expect(pad.locator(control)).to_be_in_viewport(ratio=0.99)
        assert pad.locator(control).bounding_box()["width"] > 120

    thumbs = Thumbs(pad)
    thumbs.put(0, "up")
    screen.wait_for(lambda: (tank := screen.tank("Ann")) and tank["isMoving"] and tank["direction"] == "up")
    thumbs.put(1, "fire")
    holds(pad, "up+fire")
    thumbs.put(0, "up", "right")
    holds(pad, "up+right+fire")
    thumbs.put(0, "right")
    screen.wait_for(lambda: screen.tank("Ann")["direction"] == "right")
    thumbs.lift(1)
    holds(pad, "right")
    thumbs.cancel()
    screen.wait_for(lambda: not screen.tank("Ann")["isMoving"])
    assert pad.evaluate("sent") == ["up", "up+fire", "up+right+fire", "right+fire", "right", ""]

    for interruption in ("blur", "pagehide"):
        thumbs.put(0, "down")
        holds(pad, "down")
        pad.evaluate(f"dispatchEvent(new Event('{interruption}'))")
        holds(pad, "")
        thumbs.lift(0)


def test_a_keyboard_and_a_gamepad_drive_the_same_player(server, open_page):
    pad = join(open_page(f"{server.url}/pad", before=RECORD_INPUT + FAKE_GAMEPADS), "Was a d")
    pad.keyboard.down("a")
    holds(pad, "left")
    pad.evaluate("plug(0); pads[0].buttons[0].pressed = true")
    holds(pad, "left+fire")
    pad.keyboard.up("a")
    pad.evaluate("unplug(0)")
    holds(pad, "")

    # An unknown pad: its triggers rest at -1, and its hat is one axis that rests beyond 1.
    pad.evaluate("plug(0, '', [0, 0, -1, 0, -1, -1]); plug(1, '', [0, 0, 0, 0, 0, 0, 0, 0, 0, 9 / 7])")
    pad.evaluate("pads[1].axes[9] = -1 / 7")
    holds(pad, "down+right")


def test_it_shows_hits_the_countdown_and_the_score_and_shakes(tmp_path, open_page):
    (tmp_path / "lane.json").write_text(json.dumps({"width": 14, "height": 2, "tiles": [[0] * 14] * 2}))
    with Server("--map", tmp_path / "lane.json") as server, Screen(server.url) as screen:
        shakes = "window.shakes = []; navigator.vibrate = (pattern) => shakes.push(pattern)"
        ann = join(open_page(f"{server.url}/pad", before=shakes, **UPRIGHT), "Ann")
        bo = join(open_page(f"{server.url}/pad"), "Bo")
        expect(ann.locator("#my-look")).to_have_text("You are the yellow star")
        expect(ann.locator("#hp")).to_have_attribute("aria-label", "3 of 3 hit points")

        screen.wait_for(lambda: screen.tank("Bo"))
        bo.keyboard.press("ArrowLeft" if screen.tank("Ann")["x"] < screen.tank("Bo")["x"] else "ArrowRight")
        bo.keyboard.down("Space")
        expect(ann.locator("#countdown")).to_contain_text("Back in 1")
        expect(ann.locator("#hp .lost")).to_have_count(3)
        expect(bo.locator("#score")).to_have_text("1")
        assert len(ann.evaluate("shakes")) == 3


def test_it_is_the_same_player_after_a_reload_or_a_second_scan(server, screen, open_page):
    pad = join(open_page(f"{server.url}/pad", **UPRIGHT), "Ann")
    player = screen.wait_for(lambda: screen.tank("Ann"))["playerId"]
    pad.reload()
    expect(pad.locator("#me .name")).to_have_text("Ann")

    second = pad.context.new_page()
    second.goto(f"{server.url}/pad")
    expect(second.locator("#name")).to_have_value("Ann")
    join(second, "Ann")
    expect(pad.locator("#lobby")).to_be_visible()
    assert [seated["playerId"] for seated in server.host()["players"]] == [player]

    join(pad, "Bo")
    screen.wait_for(lambda: names_on(screen) == ["Ann", "Bo"])


def test_after_a_restart_it_sends_what_is_held_and_not_what_was_missed(server, open_page):
    pad = join(open_page(f"{server.url}/pad", before=RECORD_INPUT), "Ann")
    server.stop()
    expect(pad.locator("#news")).to_have_text("Reconnecting…")
    pad.keyboard.press("Space")
    pad.keyboard.down("ArrowDown")
    server.start()
    holds(pad, "down")
    assert pad.evaluate("sent") == ["down"]


def test_a_refusal_is_explained_and_can_be_put_right(server, open_page):
    pad = open_page(f"{server.url}/pad", **UPRIGHT)
    with Controller("Ann", server.url):
        for name, reason in (("  ", "1 to 20"), ("x" * 21, "1 to 20"), ("ann", "name")):
            pad.fill("#name", name)
            pad.click("#play")
            expect(pad.locator("#problem")).to_contain_text(reason)
        join(pad, "🦊" * 20)
    pad.click("#leave")
    until(pad, lambda: server.host()["players"] == [])


def test_it_plays_in_a_browser_with_no_storage_vibration_or_gamepads(server, screen, open_page):
    bare = """
      for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, {get() { throw new Error("forbidden"); }});
      }
      for (const name of ["vibrate", "getGamepads", "wakeLock"]) delete Navigator.prototype[name];
    """
    pad = join(open_page(f"{server.url}/pad", before=bare, **UPRIGHT), "Ann")
    Thumbs(pad).put(0, "left")
    screen.wait_for(lambda: (tank := screen.tank("Ann")) and tank["isMoving"])
