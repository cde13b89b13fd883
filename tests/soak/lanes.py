"""A lane is one link to the server and whatever plays through it. It has one fault at a time; lanes overlap."""

import contextlib
import os
import signal
import time

from pentapad.server.children import Child, running
from pentapad.testing import Screen
from tests.rigs.processes import PENTAPAD, descendants
from tests.rigs.relay import Relay
from tests.rigs.tanks import moving
from tests.rigs.waiting import wait_for

from .arena import NOTICE_SECONDS, RETURN_SECONDS, STOP_SECONDS
from .players import Phone, ScriptedBoard, ScriptedPad, UnoBoard

DIRECTIONS = ("up", "down", "left", "right")


class Lane(contextlib.ExitStack):
    FAULTS = ("cut", "stall", "dead_link")

    def __init__(self, name, port, judge, random):
        super().__init__()
        self.name, self.judge, self.random = name, judge, random
        self.relay = self.keep(Relay(port))
        self.players = []
        self.doing = "start"
        self._ids = {}

    @property
    def connections(self):
        """How many it needs to the server while all is well."""
        return len(self.players)

    def keep(self, thing):
        return self.enter_context(contextlib.closing(thing))

    def suffer(self):
        """One fault, drawn at random, and the wait until all is well again."""
        self.doing = self.random.choice(self.FAULTS)
        self.judge.faults.append(self.doing)
        getattr(self, self.doing)()

    def cut(self):
        self.lose(self.players, self.relay.cut)

    def stall(self):
        self.lose(self.players, self.relay.stall, self.relay.resume)

    def dead_link(self):
        self.lose(self.players, self.relay.go_dead)

    def lose(self, victims, fault, mend=None):
        """Buttons are held when the fault strikes, and let go when nobody can hear."""
        bystanders = [player for player in self.players if player not in victims]
        with self.unnoticed_by(bystanders):
            self.drive(victims)
            fault()
            if not mend:  # it may be back, and rightly driving on, before we could look
                self.release(victims)
            self.time("stop", lambda: all(self.judge.has_stopped(one.name) for one in victims), STOP_SECONDS)
            self.release(victims)
            if mend:
                # Now and then for long enough that the seat is given up, and has to be had back.
                time.sleep(self.random.choices((0, 0.5, 6, 14), (14, 4, 1, 1))[0])
                mend()
            self.recover(victims)

    def recover(self, players, same=True):
        """They answer a new press, with no button stuck, as the players they were."""
        started = time.monotonic()
        self.expect("back and at rest", lambda: self.at_rest(players), RETURN_SECONDS)
        self.drive(players, RETURN_SECONDS)
        self.judge.timings["return"].append(time.monotonic() - started)
        self.release(players)
        self.expect("no button stuck", lambda: self.at_rest(players), STOP_SECONDS)
        for player in players:
            earlier, self._ids[player] = self._ids.get(player), self.judge.player_id(player.name)
            if same and earlier != self._ids[player]:
                self.judge.fail(f"{player.name}, {self.doing}: came back as another player")

    @contextlib.contextmanager
    def unnoticed_by(self, players):
        before = [self.judge.departures[self._ids[player]] for player in players]
        yield
        if [self.judge.departures[self._ids[player]] for player in players] != before:
            self.judge.fail(f"{self.name}, {self.doing}: a bystander left the game")
        if players:
            self.judge.timings["bystander's press"].append(self.drive(players, NOTICE_SECONDS))
            self.release(players)
            self.expect("a bystander's release", lambda: self.at_rest(players), STOP_SECONDS)

    def drive(self, players, seconds=STOP_SECONDS):
        # Never the way it faces: a state from before the fault must not pass for an answer.
        facing = {(self.judge.tank(player.name) or {}).get("direction") for player in players}
        direction = self.random.choice([direction for direction in DIRECTIONS if direction not in facing])
        for player in players:
            player.hold(direction, "fire")
        return self.expect(
            "a press shows", lambda: all(moving(self.judge, one.name, direction) for one in players), seconds
        )

    def release(self, players):
        for player in players:
            player.hold()

    def at_rest(self, players):
        return all(self.judge.is_at_rest(player.name) for player in players)

    def expect(self, what, condition, seconds):
        return self.judge.expect(f"{self.name}, {self.doing}: {what}", condition, seconds)

    def time(self, what, condition, seconds):
        self.judge.timings[what].append(self.expect(what, condition, seconds))


class PadLane(Lane):
    FAULTS = ("cut", "cut", "stall", "stall", "dead_link")

    def open(self, folder):
        self.players = [self.keep(ScriptedPad(self.name, self.relay.url))]


class WitnessLane(PadLane):
    """Plays all the time, and never has a fault of its own."""

    def suffer(self):
        self.doing = "another's fault"
        with self.unnoticed_by(self.players):
            time.sleep(0.05)


class PhoneLane(Lane):
    FAULTS = (*Lane.FAULTS, "reload")

    def open(self, folder):
        self.players = [self.keep(Phone(self.name, self.relay.url))]

    def reload(self):
        self.relay.cut_the_dead()  # or Chromium asks for the page on one, and waits for minutes
        self.lose(self.players, self.players[0].reload)


class BridgeLane(Lane):
    """`pentapad serial` with two scripted boards, kept going by the same code as in `pentapad play`."""

    FAULTS = (*Lane.FAULTS, "kill_bridge", "pull_cable", "pull_cable", "noise", "noise", "brown_out", "hang_board")

    def open(self, folder):
        self.players = [self.keep(board) for board in self.boards(folder)]
        self._command = [*PENTAPAD, "serial", "--server", self.relay.url, *(board.port for board in self.players)]
        logged = ["sh", "-c", 'exec "$@" >>"$0" 2>&1', str(folder / f"{self.name}.log"), *self._command]
        self.enter_context(running([Child(self.name, logged)]))

    def boards(self, folder):
        return [ScriptedBoard(f"{self.name}{letter}", folder) for letter in "ab"]

    @property
    def pid(self):
        return wait_for(lambda: [pid for pid, words in descendants(os.getpid()).items() if words == self._command])[0]

    def kill_bridge(self):
        self.lose(self.players, lambda: os.kill(self.pid, signal.SIGKILL))

    def pull_cable(self):
        board = self.random.choice(self.players)
        self.lose([board], board.unplug, board.plug)

    def brown_out(self):
        board = self.random.choice(self.players)
        self.lose([board], board.brown_out)

    def hang_board(self):
        board = self.players[-1]
        self.lose([board], lambda: setattr(board, "hung", True), lambda: setattr(board, "hung", False))

    def noise(self):
        board = self.random.choice(self.players)
        with self.unnoticed_by(self.players):
            before = self.judge.tank(board.name)
            for _ in range(5):
                board.noise(self.random.randbytes(self.random.choice((3, 30, 600))))
                time.sleep(0.1)
                if self.judge.tank(board.name) != before:
                    self.judge.fail(f"{board.name}: noise became a press")
            board.noise(b"\n")  # or the next report would be the end of the noise's line


class UnoLane(BridgeLane):
    """One of its boards is the simulated chip. It is never killed, so that a leak has the whole run to show."""

    FAULTS = tuple(fault for fault in BridgeLane.FAULTS if fault != "kill_bridge")

    def boards(self, folder):
        return [UnoBoard(f"{self.name}a"), ScriptedBoard(f"{self.name}b", folder)]


class ScreenLane(Lane):
    FAULTS = ("freeze_screen", "freeze_screen", "cut_screen")
    connections = 1

    def open(self, folder):
        self._screen = self.keep(Screen(self.relay.url))

    def freeze_screen(self):
        self.relay.stall()
        time.sleep(self.random.choices((1, 4, 14), (6, 3, 1))[0])
        self.relay.resume()
        self.recover([])

    def cut_screen(self):
        self.relay.cut()
        time.sleep(self.random.uniform(0.5, 3))
        self.recover([])

    def recover(self, players, same=True):
        """It shows the present, with every brick where the server has it."""

        def is_current():
            behind = self.judge.state["tick"] - self._screen.state["tick"]
            return abs(behind) < 200 and self._screen.tiles == self.judge.tiles

        self.time("screen's return", is_current, RETURN_SECONDS)
