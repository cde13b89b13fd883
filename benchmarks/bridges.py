"""Each bridge, from a device's event to its INPUT leaving, and its CPU when idle. Linux only; about a minute.

    python -m benchmarks.bridges [serial|serial-learned|gamepad|gamepad-sdl|gpio]...

The real command runs in a process of its own, on the stand-ins in bridge_hardware.py, and plays on a real server
through a relay. The clock starts just before an event is written, and stops at the kernel's time stamp on the packet
that carries the INPUT. Left out: USB, the kernel's drivers, and lgpio, which looks at the pins every 0.5 ms.
"""

import contextlib
import random
import selectors
import socket
import struct
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.bridge_hardware import HARDWARE
from benchmarks.figures import percentile
from pentapad.testing import Server
from tests.rigs.processes import Running, cpu_seconds

EVENTS = 200
GAP_SECONDS = (0.008, 0.014)  # the bridge goes back to sleep, as it does between real presses
IDLE_SECONDS = 3
HEARTBEAT_SECONDS = 0.25
SO_TIMESTAMPNS = 35


class Relay:
    """Passes bytes between a bridge and the server, and notes when each INPUT reached it."""

    def __init__(self, server_port, stack):
        self.inputs = []
        self._server_port, self._stack = server_port, stack
        self._listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self._listener.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        self._selector = stack.enter_context(selectors.DefaultSelector())
        self._selector.register(self._listener, selectors.EVENT_READ)
        self.port = self._listener.getsockname()[1]

    def pump(self, seconds):
        for ready, _ in self._selector.select(seconds):
            if ready.fileobj is self._listener:
                self._accept()
            else:
                self._pass_on(ready.fileobj, *ready.data)

    def _accept(self):
        bridge, server = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._server_port))
        for end, other in ((bridge, server), (server, bridge)):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._selector.register(self._stack.enter_context(end), selectors.EVENT_READ, (other, end is bridge))

    def _pass_on(self, source, target, from_bridge):
        data, stamps, _, _ = source.recvmsg(65536, 64)
        if not data:
            raise SystemExit("A connection between the bridge and the server broke.")
        if from_bridge and b'"INPUT"' in unmasked(data):
            seconds, nanoseconds = struct.unpack("ll", stamps[0][2])
            self.inputs.append(seconds * 10**9 + nanoseconds)
        target.sendall(data)


def unmasked(frames):
    """The text in a client's short WebSocket frames."""
    text = bytearray()
    while len(frames) > 6 and frames[0] == 0x81 and (length := frames[1] & 0x7F) < 126:
        mask, payload, frames = frames[2:6], frames[6 : 6 + length], frames[6 + length :]
        text.extend(byte ^ mask[place % 4] for place, byte in enumerate(payload))
    return text


class Trial:
    def __init__(self, kind, pads, server, stack):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._hardware = HARDWARE[kind](folder, pads)
        self._hardware.plug_in(stack)
        self._relay = Relay(server.port, stack)
        self._beat_at = 0
        env = {"PENTAPAD_SERVER": f"127.0.0.1:{self._relay.port}", "PYTHONUNBUFFERED": "1"}
        env |= {"PENTAPAD_STATE_DIR": str(folder), "PENTAPAD_CONFIG": str(folder / "settings.toml")}
        script = Path(__file__).with_name("bridge_hardware.py")
        self._bridge = stack.enter_context(Running(sys.executable, script, kind, folder, pads, env=env))

    def seat_everyone(self):
        hardware = self._hardware
        if hardware.joins_at_first_press:
            self._run_until(lambda: self._bridge.count("press a button") >= hardware.pads)
            for held in (True, False):
                for pad in range(hardware.pads):
                    hardware.set_up_button(pad, held)
                self._run_for(0.1)
        self._run_until(lambda: self._bridge.count("playing as") >= hardware.pads)
        self._run_for(0.5)

    def delays_ms(self):
        rng, held, delays = random.Random(1), [False] * self._hardware.pads, []
        for pad in rng.choices(range(len(held)), k=EVENTS):
            self._run_for(rng.uniform(*GAP_SECONDS))
            held[pad] = not held[pad]
            self._relay.inputs.clear()
            started = time.time_ns()
            self._hardware.set_up_button(pad, held[pad])
            self._run_until(lambda: self._relay.inputs)
            delays.append((self._relay.inputs[0] - started) / 1e6)
        return delays

    def idle_share(self):
        before = cpu_seconds(self._bridge.pid)
        self._run_for(IDLE_SECONDS)
        return (cpu_seconds(self._bridge.pid) - before) / IDLE_SECONDS

    def _run_for(self, seconds):
        end = time.monotonic() + seconds
        self._run_until(lambda: time.monotonic() >= end, step=min(seconds / 4, 0.05))

    def _run_until(self, condition, step=0.05):
        deadline = time.monotonic() + 60
        while not condition():
            if time.monotonic() > deadline or self._bridge.process.poll() is not None:
                raise SystemExit(f"The bridge did not answer:\n{self._bridge.log}")
            self._relay.pump(step)
            if time.monotonic() >= self._beat_at:
                self._beat_at = time.monotonic() + HEARTBEAT_SECONDS
                self._hardware.heartbeat()


def main():
    kinds = sys.argv[1:] or list(HARDWARE)
    if not set(kinds) <= set(HARDWARE):
        raise SystemExit(__doc__)
    print("| Bridge | Pads | Median, ms | p99, ms | Idle, of a core |\n|---|---|---|---|---|")
    for kind in kinds:
        with Server("--rules", "classic") as server:
            for pads in (1, HARDWARE[kind].most_pads):
                with contextlib.ExitStack() as stack:
                    trial = Trial(kind, pads, server, stack)
                    trial.seat_everyone()
                    idle = trial.idle_share()
                    delays = trial.delays_ms()
                median, p99 = percentile(delays, 50), percentile(delays, 99)
                print(f"| {kind} | {pads} | {median:.2f} | {p99:.2f} | {idle:.1%} |", flush=True)


if __name__ == "__main__":
    main()
