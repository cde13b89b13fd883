"""A whole evening of faults. Each lane runs on a thread of its own; a restart of the server gathers them all."""

import contextlib
import os
import random
import signal
import statistics
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from pentapad.testing import Server
from tests.rigs.processes import connections, fetch, open_files, status

from .arena import RETURN_SECONDS, BrokenPromiseError, Judge, cells_map
from .lanes import BridgeLane, PadLane, PhoneLane, ScreenLane, UnoLane, WitnessLane

FULL = {WitnessLane: 1, UnoLane: 1, BridgeLane: 3, PadLane: 6, PhoneLane: 2, ScreenLane: 2}
SHORT = dict.fromkeys(FULL, 1)
FAULTS_PER_RESTART = 200
SETTLE_SECONDS = 40  # the server keeps the idle connections that a browser fetched a page on for 30 s


class Usage(NamedTuple):
    megabytes: float
    threads: int
    descriptors: int

    @classmethod
    def of(cls, pid):
        return cls(round(status(pid, "VmRSS") / 1024, 1), status(pid, "Threads"), len(open_files(pid)))

    def is_flat_since(self, earlier):
        # The allocator keeps some of what it is given back.
        slightly_more = Usage(earlier.megabytes * 1.1, earlier.threads, earlier.descriptors)
        return all(now <= limit for now, limit in zip(self, slightly_more, strict=True))


class Evening(contextlib.ExitStack):
    def __init__(self, folder, seed, slack=1):
        super().__init__()
        self._folder, self._seed, self._slack = folder, seed, slack
        self._random = random.Random(seed)
        self._threads = {}
        self._usage = {}

    def run(self, faults, lanes):
        """Restarts come in the first half, so that one server lives long enough to show a leak."""
        self._open(lanes)
        restarts = max(1, faults // FAULTS_PER_RESTART)
        between = faults * 2 // 5 // restarts
        for _ in range(restarts):
            self._suffer(between)
            self._restart_server()
        self._suffer(faults // 10)
        before = self._settled_usage()
        self._suffer(faults - len(self.judge.faults))
        self._check_usage(before)
        logs = {"the server": self._server.log} | {log.stem: log.read_text() for log in self._folder.glob("*.log")}
        for name, log in logs.items():
            if "Traceback" in log:
                self.judge.fail(f"{name} printed a traceback:\n{log[log.index('Traceback') :][:3000]}")

    def report(self):
        judge = self.judge
        kinds = ", ".join(f"{count} {fault}" for fault, count in Counter(judge.faults).items())
        lines = [f"{len(judge.faults)} faults: {kinds}"]
        lines.append(f"\n{'Milliseconds':20}{'count':>8}{'median':>8}{'worst':>8}")
        for what, times in sorted(judge.timings.items()):
            lines.append(f"{what:20}{len(times):8}{statistics.median(times) * 1000:8.0f}{max(times) * 1000:8.0f}")
        lines.append(f"\n{'Halfway, then end':20}" + "".join(f"{field:>16}" for field in Usage._fields))
        for name, pair in self._usage.items():
            lines.append(f"{name:20}" + "".join(f"{f'{a}, {b}':>16}" for a, b in zip(*pair, strict=True)))
        return "\n".join([*lines, f"\n{len(judge.failures)} failures", *judge.failures])

    def _open(self, lanes):
        self._server = self.enter_context(Server("--seed", str(self._seed), "--map", cells_map(self._folder)))
        self.judge = self.enter_context(Judge(self._server.url, self._slack))
        for kind, count in lanes.items():
            for number in range(count):
                name = f"{kind.__name__.removesuffix('Lane')}{number + 1}"
                lane = kind(name, self._server.port, self.judge, random.Random(f"{self._seed} {name}"))
                thread = self._threads[lane] = self.enter_context(ThreadPoolExecutor(1, name))
                self.callback(lambda thread=thread, lane=lane: thread.submit(lane.close).result())
                thread.submit(lane.open, self._folder).result()
        self._in_every_lane(lambda lane: lane.recover(lane.players, same=False))
        self.judge.timings.clear()

    def _in_every_lane(self, step):
        """A lane that never recovers drops out, and the rest go on."""
        jobs = {lane: thread.submit(step, lane) for lane, thread in self._threads.items()}
        for lane, job in jobs.items():
            try:
                job.result()
            except BrokenPromiseError as error:
                self.judge.fail(str(error))
                del self._threads[lane]

    def _suffer(self, faults):
        tickets, busy = threading.Semaphore(faults), set(self._threads)

        def take_turns(lane):
            is_witness = isinstance(lane, WitnessLane)
            try:
                while busy - {lane} if is_witness else busy and tickets.acquire(blocking=False):
                    lane.suffer()
            finally:
                busy.discard(lane)

        try:
            self._in_every_lane(take_turns)
        finally:
            busy.clear()  # after Ctrl-C, no lane begins another
        print(f"{len(self.judge.faults)} faults so far, {len(self.judge.failures)} failures", flush=True)

    def _restart_server(self):
        def hold_on(lane):
            lane.doing = "restart_server"
            lane.drive(lane.players)

        self.judge.faults.append("restart_server")
        self._in_every_lane(hold_on)
        os.kill(self._server.pid, self._random.choice((signal.SIGKILL, signal.SIGTERM)))
        self._server.stop()
        self._in_every_lane(lambda lane: lane.release(lane.players))
        last = self.judge.state
        self._server.start()
        self.judge.expect("the judge's return", lambda: self.judge.state is not last, RETURN_SECONDS)
        self._in_every_lane(lambda lane: lane.recover(lane.players, same=False))

    def _watched(self):
        bridges = {f"bridge {lane.name}": lane.pid for lane in self._threads if isinstance(lane, UnoLane)}
        return {"server": self._server.pid, **bridges}

    def _settled_usage(self):
        assert fetch(f"{self._server.url}/pad")  # the thread that reads files starts with the first page
        needed = 1 + sum(lane.connections for lane in self._threads)  # the first is the judge's
        try:
            self.judge.expect(
                f"the server is back to {needed} connections",
                lambda: connections(self._server.pid) == needed,
                SETTLE_SECONDS,
            )
        except BrokenPromiseError as error:
            self.judge.fail(f"{error}. It holds {connections(self._server.pid)}")
        return {name: Usage.of(pid) for name, pid in self._watched().items()}

    def _check_usage(self, before):
        for name, usage in self._settled_usage().items():
            self._usage[name] = before[name], usage
            if not usage.is_flat_since(before[name]):
                self.judge.fail(f"{name} grew from {before[name]} to {usage}")
