"""A whole match, played by real pads and watched in Chromium."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.rigs.waiting import wait_for

SLOW = {"timeout": 60_000}
BOB, DEE = 1, 3  # their looks, in the order of joining

MIDDLE_OF_COLOUR = """async (look) => {
  const hex = (await import("/static/shared/looks.js")).lookOf({ look }).colour;
  const colour = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  const canvas = document.querySelector("canvas#arena");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0, x = 0, y = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (!colour.every((value, channel) => Math.abs(data[at + channel] - value) < 40)) continue;
    count += 1;
    x += (at / 4) % canvas.width;
    y += at / 4 / canvas.width;
  }
  return count && [x, y].map((sum) => (sum / count / canvas.width) * 900);
}"""


def is_drawn_near(tv, look, x, y, within):
    return tv.evaluate(MIDDLE_OF_COLOUR, look) == pytest.approx([x, y], abs=within)


def test_the_tv_shows_the_lobby_who_put_whom_out_the_return_and_the_winner(open_page):
    with Server("--game", "standing") as server, Screen(server.url) as screen, ExitStack() as stack:

        def join(name):
            return stack.enter_context(Controller(name, server.url))

        def drive(pad, slot, direction, axis, limit):
            pad.hold(direction)
            screen.wait_for(lambda: screen.state["players"][slot][axis] == limit)
            pad.hold()

        tv = open_page(server.url)
        ann, bob = join("Ann"), join("Bob")
        wait_for(lambda: is_drawn_near(tv, BOB, 810, 90, 40))
        cy, _ = join("Cy"), join("Dee")
        expect(tv.locator("#scores li", has_text="Dee")).to_contain_text("next", **SLOW)

        feedback = []
        bob.on_event = lambda name, data: name.startswith("YOU_") and feedback.append(name)
        screen.wait_for(lambda: screen.state["phase"] == "playing")
        drive(ann, 0, "up", "y", 27)
        drive(bob, 1, "up", "y", 27)
        ann.tap("right")
        screen.wait_for(lambda: screen.state["players"][0]["facing"] == 0)
        ann.hold("fire")
        expect(tv.locator("#feed li").first).to_contain_text("put out", **SLOW)
        expect(tv.locator("#scores li", has_text="Bob")).to_contain_text("out", **SLOW)
        drive(ann, 0, "down", "y", 603)
        wait_for(lambda: is_drawn_near(tv, BOB, screen.state["players"][0]["x"], 603, 100))  # Bob, on Ann's chain

        ann.close()
        expect(tv.locator("#feed li", has_text="is back")).to_contain_text("Bob", **SLOW)
        wait_for(lambda: feedback[-3:] == ["YOU_HIT", "YOU_DIED", "YOU_SPAWNED"])
        bob.close()
        expect(tv.locator("#banner")).to_contain_text("Cy wins", **SLOW)
        cy.tap("fire")
        expect(tv.locator("#banner")).to_be_hidden(**SLOW)
        wait_for(lambda: is_drawn_near(tv, DEE, 90, 90, 40))  # Dee waited, and so has the first place
