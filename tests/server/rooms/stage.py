"""A room on a supplied clock, with pads and a screen that only take notes."""

import copy
import heapq
from itertools import count
from random import Random

from pentapad.buttons import Buttons
from pentapad.server.rooms.admission import Registration, admit
from pentapad.server.rooms.assemble import new_room
from pentapad.server.rooms.settings import Settings


class Alarm:
    def __init__(self, action):
        self.action = action

    def cancel(self):
        self.action = None


class SuppliedClock:
    def __init__(self):
        self.time, self.alarms, self._order = 0.0, [], count()

    def now(self):
        return self.time

    def after(self, ms, action):
        alarm = Alarm(action)
        heapq.heappush(self.alarms, (self.time + ms, next(self._order), alarm))
        return alarm

    def run(self, ms):
        end = self.time + ms
        while self.alarms and self.alarms[0][0] <= end:
            due, _, alarm = heapq.heappop(self.alarms)
            self.time = max(self.time, due)
            if alarm.action:
                alarm.action()
        self.time = end


class Notes:
    """Stands in for a pad or for a room's screens."""

    def __init__(self, screens=1):
        self.messages, self.screens, self.state = [], screens, None

    def __len__(self):
        return self.screens

    def send(self, event, data):
        self.messages.append((event, copy.deepcopy(data)))

    def dismiss(self, event, message):
        self.send(event, {"message": message})

    def show(self, news, state):
        for message in news:
            self.send(*message)
        self.messages.append(state)
        self.state = state[1]
        return 200 * len(self.state.get("tanks", []))

    def all(self, name):
        return [data for event, data in self.messages if event == name]

    def last(self, name):
        return next(data for event, data in reversed(self.messages) if event == name)


class Stage:
    def __init__(self, screens=1, **settings):
        self.clock, self.tv = SuppliedClock(), Notes(screens)
        self.room = new_room(Settings(**settings), self.clock, self.tv, Random(1), {})
        self.room.wake()
        self.run = self.clock.run

    def join(self, name, token=None):
        return admit(self.room, Notes(), Registration(name, token=token))

    def hold(self, seat, *buttons):
        self.room.press(seat, Buttons(**dict.fromkeys(buttons, True)))

    def tap(self, seat, button):
        self.hold(seat, button)
        self.hold(seat)

    def play_for(self, ms, *seats):
        """With a press now and then, so that nobody sits out."""
        for _ in range(ms // 10_000):
            self.run(10_000)
            for seat in seats:
                self.tap(seat, "fire")
        self.run(ms % 10_000)

    def tank(self, name):
        return next((tank for tank in self.tv.state["tanks"] if tank["name"] == name), None)

    def kill(self, victim, killer):
        def three_hits(game):
            game.players[victim.id].tank.protected_until = 0
            for _ in range(3):
                game.hit(game.players[victim.id].tank, killer.id)

        self.room.act(three_hits)
