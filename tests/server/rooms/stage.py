"""A room on a supplied clock, with pads and a screen that only take notes."""

import copy

from pentapad.buttons import Buttons
from pentapad.server.games.faults import FaultLog
from pentapad.server.rooms import hosting
from pentapad.server.rooms.admission import Registration, admit
from pentapad.server.rooms.assemble import new_room
from pentapad.server.rooms.event import EventRecord, Particulars
from pentapad.server.rooms.settings import Settings
from tests.rigs.clock import SuppliedClock


class Notes:
    """Stands in for a pad or for a room's screens."""

    def __init__(self, screens=1):
        self.messages, self.screens, self.state, self.token = [], screens, None, None

    def __len__(self):
        return self.screens

    def send(self, event, data):
        self.messages.append((event, copy.deepcopy(data)))

    def dismiss(self, event, message):
        self.send(event or "closed", {"message": message})

    def show(self, news, view_for):
        for message in news:
            self.send(*message)
        if not (state := view_for(None)):
            return 0
        self.messages.append((state.event, state.data))
        self.state = state.data
        return 200 * len(self.state.get("tanks", []))

    def all(self, name):
        return [data for event, data in self.messages if event == name]

    def last(self, name):
        return next(data for event, data in reversed(self.messages) if event == name)


def plain_room(clock, audience, about, settings=None):
    return new_room(
        settings or Settings(), clock, audience, about, EventRecord(Particulars(), clock.epoch_seconds), FaultLog()
    )


class Stage:
    def __init__(self, screens=1, **settings):
        self.clock, self.tv = SuppliedClock(), Notes(screens)
        self.room = plain_room(self.clock, self.tv, {}, Settings(**{"seed": 1, **settings}))
        self.room.wake()
        self.run = self.clock.run

    def join(self, name, token=None, **request):
        """Returns the seat, which for the tests also has its `token`. Each name has an address of its own."""
        request = Registration(name, token=token, **{"address": f"{name.lower()}'s phone", **request})
        seat, seat.token = admit(self.room, Notes(), request)
        return seat

    def drop(self, seat):
        self.room.disconnect(seat)

    def host(self, **order):
        hosting.carry_out(self.room, order)

    def hold(self, seat, *buttons):
        self.room.press(seat, Buttons(**dict.fromkeys(buttons, True)))

    def tap(self, seat, button):
        self.hold(seat, button)
        self.hold(seat)

    def play_for(self, ms, *seats):
        """With a press now and then, so that the round begins and nobody sits out."""
        for stretch in [10_000] * (ms // 10_000) + [ms % 10_000]:
            for seat in seats:
                self.tap(seat, "up")
            self.run(stretch)

    def podium(self):
        """(name, score, place) for each row on the TV."""
        return [(row["name"], row["score"], row["place"]) for row in self.tv.last("ROUND")["podium"]]

    def standings(self):
        return [(row["name"], row["points"]) for row in self.tv.last("ROUND")["standings"]]

    def tank(self, name):
        return next((tank for tank in self.tv.state["tanks"] if tank["name"] == name), None)

    def kill(self, victim, killer):
        def three_hits(game):
            game.players[victim.id].tank.protected_until = 0
            for _ in range(3):
                game.hit(game.players[victim.id].tank, killer.id)

        self.room.act(three_hits)
