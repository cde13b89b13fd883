"""The real phone page, joined to a real room. Both are on supplied clocks, so any moment of a game can be held."""

import json
import re

from pentapad.buttons import parse_input
from pentapad.server.rooms.admission import admit, read_registration
from tests.renderer.helpers import UPRIGHT, until

A_LOOK_MS = 160  # by then the room has told every pad its news
ISOLATES = re.compile("[\u2068\u2069]")


class StagedPhone:
    def __init__(self, open_page, url):
        self.page = open_page("about:blank", **UPRIGHT)
        self.stage = self.seat = self._link = None
        self.page.clock.install(time=0)
        self.page.clock.pause_at(60)
        self.page.route_web_socket("**/socket.io/**", self._accept)
        self.page.goto(f"{url}/pad")

    def join(self, stage, name="Zoe"):
        """Leaves any room that it was in."""
        if self.seat:
            self.page.locator("#leave").dispatch_event("click")
        self.stage, self.seat = stage, None
        self.page.fill("#name", name)
        self.page.keyboard.press("Enter")
        until(self.page, lambda: self.seat)
        self.run(A_LOOK_MS)
        return self

    def run(self, ms=A_LOOK_MS):
        """Time passes on the phone and then in the room, so what the room says in it arrives at its end."""
        self.page.clock.run_for(ms)
        self.stage.run(ms)
        self._pongs = 0
        self._link.send("2")  # once the page answers this ping, it has heard all that came before
        until(self.page, lambda: self._pongs)

    def press(self, key):
        self.page.keyboard.down(key)
        until(self.page, lambda: any(self.seat.buttons))
        self.page.keyboard.up(key)
        until(self.page, lambda: not any(self.seat.buttons))
        self.run()

    def tap_choice(self, title):
        votes = dict(self._votes())
        self.page.locator("#ballot button", has_text=title).tap()
        until(self.page, lambda: self._votes() != votes)
        self.run()

    def reads(self, selector):
        """What can be seen there, line by line."""
        element = self.page.locator(selector)
        text = element.inner_text() if element.is_visible() else ""
        return [line for line in ISOLATES.sub("", text).splitlines() if line.strip()]

    @property
    def words(self):
        return self.reads("#words")

    def send(self, event, data):
        self._link.send("42/controller," + json.dumps([event, data]))

    def dismiss(self, event, message):
        self.send(event, {"message": message})

    def _votes(self):
        return next(feature for feature in self.stage.room.features if hasattr(feature, "podium")).podium.ballot.votes

    def _accept(self, link):
        self._link = link
        link.on_message(self._hear)
        link.send('0{"pingInterval": 6000000}')

    def _hear(self, text):
        if text == "3":
            self._pongs += 1
        elif text.startswith("40"):
            self._link.send("40/controller,{}")
        else:
            number, body = re.fullmatch(r"42/controller,(\d*)(.*)", text).groups()
            self._carry_out(number, *json.loads(body))

    def _carry_out(self, number, event, data):
        room = self.stage.room
        if event == "REGISTER_USER":
            seat, token = admit(room, self, read_registration(data))
            answer = {"ok": True, "name": seat.name, "resumeToken": token}
            self._link.send(f"43/controller,{number}{json.dumps([answer])}")
            self.seat = seat
        elif event == "INPUT":
            buttons, scanner = parse_input(data), self.seat.scanner
            room.press(self.seat, scanner.press(buttons, room.clock.now()) if scanner else buttons)
        else:
            assert event == "VOTE"
            for feature in room.features:
                feature.voted(self.seat, data["button"])
