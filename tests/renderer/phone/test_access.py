"""The phone for someone with one switch, two switches, a screen reader or switch control."""

from pentapad.testing import Screen, Server
from tests.renderer.helpers import RECORD_INPUT, UPRIGHT, expect, join, until
from tests.renderer.test_pad import Thumbs, holds
from tests.rigs.needs import ROOT


def facing(screen, direction):
    return lambda: (tank := screen.tank("Ann")) and tank["isMoving"] and tank["direction"] == direction


def choose(pad, mode):
    pad.get_by_role("button", name="Switches").click()
    pad.get_by_label(mode).check()


def test_the_five_buttons_have_names_and_a_click_is_one_step(open_page):
    with Server("--game", ROOT / "examples" / "coins") as server, Screen(server.url) as screen:
        pad = join(open_page(f"{server.url}/pad", before=RECORD_INPUT, **UPRIGHT), "Ann")
        for name in ("Up", "Down", "Left", "Right", "Fire"):
            pad.evaluate("sent = []")
            pad.get_by_role("button", name=name, exact=True).dispatch_event("click")
            until(pad, "sent.length === 2")
            assert pad.evaluate("sent") == [name.lower(), ""]

        # Some screen readers fake a touch of no length, and then click. It is one press, even close behind another.
        pad.evaluate("""() => {
          sent = [];
          const box = right.getBoundingClientRect(), at = {bubbles: true, clientX: box.x + 20, clientY: box.y + 20};
          const events = ["pointerdown", "pointerup", "click"].map((type) => new PointerEvent(type, at));
          events.forEach((event) => Object.defineProperty(event, "timeStamp", {value: events[0].timeStamp}));
          up.click();
          events.forEach((event) => right.dispatchEvent(event));
          window.atOnce = sent.slice();
        }""")
        until(pad, "sent.length >= 4")
        assert pad.evaluate("[atOnce, sent]") == [["up", "up+right", "right"], ["up", "up+right", "right", ""]]
        screen.wait_for(lambda: screen.state["runners"][0]["x"] > 0)

        for announced in ("#news", "#title", "#verdict", "#vote-news"):
            assert pad.locator(announced).evaluate("(element) => Boolean(element.closest('[role=status]'))")


def test_a_clicked_direction_can_stay_held(server, screen, open_page):
    pad = join(open_page(f"{server.url}/pad", before=RECORD_INPUT, **UPRIGHT), "Ann")
    choose(pad, "A click holds a direction")
    pad.get_by_role("button", name="Done").click()
    pad.locator("#left").dispatch_event("click")
    screen.wait_for(facing(screen, "left"))
    pad.locator("#fire").dispatch_event("click")
    until(pad, "sent.length === 3")
    pad.locator("#up").dispatch_event("click")
    pad.locator("#up").dispatch_event("click")
    assert pad.evaluate("sent") == ["left", "left+fire", "left", "up", ""]

    # It is let go when the host changes the mode, and does not come back with the five buttons.
    pad.locator("#down").dispatch_event("click")
    ann = server.host()["players"][0]["playerId"]
    server.host(switchesFor=ann, count=1)
    holds(pad, "")
    server.host(switchesFor=ann, count=0)
    expect(pad.locator("#dpad")).to_be_visible()
    pad.locator("#fire").dispatch_event("click")
    holds(pad, "")
    assert pad.evaluate("sent.slice(5)") == ["down", "", "fire", ""]


def test_with_one_switch_the_whole_screen_holds_what_is_on_offer(server, screen, open_page):
    pad = join(open_page(f"{server.url}/pad", before=RECORD_INPUT, **UPRIGHT), "Ann")
    choose(pad, "One switch")
    pad.get_by_label("Each offer lasts").fill("700")
    pad.get_by_label("Automatic fire").check()
    pad.get_by_role("button", name="Done").click()
    chosen = {"count": 1, "paceMs": 700, "autoFire": True}
    until(pad, lambda: server.host()["guests"][0].get("switches") == chosen)
    expect(pad.locator("#dpad")).to_be_hidden()
    expect(pad.locator("#leave")).to_be_hidden()
    until(pad, "offer.textContent === 'Right'")

    thumbs = Thumbs(pad)
    thumbs.put(0, "hint")  # far from where any button was
    expect(pad.locator("#take")).to_have_class("held")
    screen.wait_for(facing(screen, pad.inner_text("#offer").lower()))
    thumbs.lift(0)
    screen.wait_for(lambda: not screen.tank("Ann")["isMoving"])

    pad.reload()
    expect(pad.locator("#take")).to_be_visible()
    choose(pad, "One switch")
    expect(pad.locator("#pace-words")).to_have_text("0.7 seconds")
    pad.get_by_label("Five buttons").check()
    pad.keyboard.press("Escape")
    expect(pad.locator("#dpad")).to_be_visible()


def test_two_switches_are_two_halves_two_keys_or_two_buttons(server, screen, open_page):
    pad = join(open_page(f"{server.url}/pad?view", before=RECORD_INPUT), "Ann")
    server.host(switchesFor=server.host()["players"][0]["playerId"], count=2)
    expect(pad.locator("#next")).to_be_visible()
    expect(pad.locator("#offer")).to_have_text("Up")
    presses = {
        "Right": lambda: pad.mouse.click(200, 400, delay=40),
        "Down": lambda: pad.keyboard.press("Space"),
        "Left": lambda: pad.click("#next", delay=40),
    }
    for offer, press in presses.items():
        press()
        expect(pad.locator("#offer")).to_have_text(offer)
        expect(pad.locator("[aria-live=assertive]")).to_have_text(offer)
        holds(pad, "")
    pad.keyboard.down("Enter")
    screen.wait_for(facing(screen, "left"))
