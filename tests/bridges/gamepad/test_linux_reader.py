"""The reader on a pipe, for a race that the real kernel shows only now and then."""

import os
import queue
import struct
from dataclasses import replace
from types import SimpleNamespace

from pentapad.bridges.gamepad import linux_ioctl, linux_reader
from pentapad.bridges.gamepad.linux_sysfs import Node
from tests.bridges.gamepad.samples import ENCODER

EV_KEY, BTN_0 = 1, 0x100


def test_a_tap_just_after_the_pad_is_announced_is_not_lost(tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "event0")
    kernel, heard = os.open(tmp_path / "event0", os.O_RDWR | os.O_NONBLOCK), queue.Queue()

    def tap(*_):
        for event in ((EV_KEY, BTN_0, 1), (0, 0, 0), (EV_KEY, BTN_0, 0), (0, 0, 0)):
            os.write(kernel, struct.pack("llHHi", 0, 0, *event))

    def held_keys(_):
        """EVIOCGKEY also discards the key events that are waiting."""
        os.write(kernel, b"x")
        os.read(kernel, 4096)
        return []

    def moved(_, levels):
        heard.put(dict(levels))
        if levels.get("BTN_0") == 0:
            raise OSError  # as when it is unplugged, which ends the thread

    monkeypatch.setattr(linux_ioctl, "held_keys", held_keys)
    listener = SimpleNamespace(wants_alone=lambda _: False, connected=tap, moved=moved, disconnected=heard.put)
    pad = replace(ENCODER, address=str(tmp_path / "event0"))
    linux_reader.Reader(Node(pad, frozenset([BTN_0]), frozenset()), listener).start()
    assert [heard.get(timeout=20) for _ in range(4)] == [{}, {"BTN_0": 1}, {"BTN_0": 0}, pad]
    os.close(kernel)
