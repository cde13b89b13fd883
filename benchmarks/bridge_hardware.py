"""Stand-ins for the devices in bridges.py, put as near the hardware as each library allows.

`plug_in`, `set_up_button` and `heartbeat` run in the benchmark. `connect` runs in the bridge's process, which is this
file run as a program, and returns the command line.
"""

import contextlib
import os
import struct
import sys
import threading
import tty
from pathlib import Path


class Hardware:
    most_pads = 16
    joins_at_first_press = False

    def __init__(self, folder, pads):
        self.folder, self.pads = folder, pads

    def heartbeat(self):
        pass

    def _fifo(self, name, stack):
        os.mkfifo(self.folder / name)
        return stack.enter_context((self.folder / name).open("r+b", buffering=0))


class Boards(Hardware):
    """Ptys that say hello and repeat their state, as the firmware does."""

    def plug_in(self, stack):
        self._lines, self._ends = [b"-----\n"] * self.pads, []
        for pad in range(self.pads):
            board, port = os.openpty()
            tty.setraw(port)
            os.set_blocking(board, False)
            (self.folder / f"port{pad}").symlink_to(os.ttyname(port))
            stack.callback(os.close, port)
            stack.callback(os.close, board)
            self._ends.append(board)

    def set_up_button(self, pad, held):
        self._lines[pad] = b"U----\n" if held else b"-----\n"
        os.write(self._ends[pad], self._lines[pad])

    def heartbeat(self):
        for board, line in zip(self._ends, self._lines, strict=True):
            with contextlib.suppress(BlockingIOError):
                line = b"PENTAPAD 1\n" * (b"?" in os.read(board, 1024)) + line
            os.write(board, line)

    def connect(self):
        return ["serial", *(str(self.folder / f"port{pad}") for pad in range(self.pads))]


class LearnedBoards(Boards):
    """Ptys with a thumbstick tutorial's lines, which the settings have a dialect for."""

    def plug_in(self, stack):
        from pentapad.bridges.serial_arduino.dialect import Dialect, Rule
        from pentapad.bridges.serial_arduino.ports import Port
        from pentapad.bridges.serial_arduino.sketches import SerialSettings
        from pentapad.settings import load_settings

        super().plug_in(stack)
        self._lines = [self._line(False)] * self.pads
        sides = ({"below": 330}, {"above": 690})
        rules = [Rule(f"{axis} : {{value}}", slack=40, **side) for axis in "YX" for side in sides]
        dialect = Dialect((*rules, Rule("SW : {value}", below=0.5)), ("SW", "X", "Y"))
        (settings := self.folder / "settings.toml").touch()
        for pad in range(self.pads):
            SerialSettings(load_settings(settings)).save_dialect(Port(str(self.folder / f"port{pad}")), dialect)

    def set_up_button(self, pad, held):
        self._lines[pad] = self._line(held)
        os.write(self._ends[pad], self._lines[pad])

    def _line(self, held):
        return b"X: 509 Y: %d SW: 1\r\n" % (3 if held else 517)


class LinuxPads(Hardware):
    """FIFOs that carry the kernel's event records, and a copy of what sysfs says of a cheap pad."""

    joins_at_first_press = True

    def plug_in(self, stack):
        self._nodes = [self._fifo(f"event{pad}", stack) for pad in range(self.pads)]
        buttons = " ".join(f"{word:x}" for word in reversed(memoryview((1 << 0x120).to_bytes(40, "little")).cast("L")))
        for pad in range(self.pads):
            facts = {"name": "Pad", "phys": f"usb-{pad}", "uniq": "", "id/vendor": "79", "id/product": "11"}
            facts |= {"properties": "0", "capabilities/key": buttons, "capabilities/abs": "3", "capabilities/ff": "0"}
            for name, text in facts.items():
                file = self.folder / "sysfs" / f"event{pad}" / "device" / name
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text)

    def set_up_button(self, pad, held):
        abs_y, syn_report = (3, 1, 0 if held else 127), (0, 0, 0)
        self._nodes[pad].write(struct.pack("llHHi" * 2, 0, 0, *abs_y, 0, 0, *syn_report))

    def connect(self):
        from pentapad.bridges.gamepad import linux_ioctl, linux_sysfs

        linux_sysfs.SYSFS, linux_sysfs.DEVICES = self.folder / "sysfs", self.folder
        linux_ioctl.read_axis = lambda file, code: linux_ioctl.Axis(127, 0, 255)
        linux_ioctl.held_keys = lambda file: []
        return ["gamepad"]


class WorkedFromInside(Hardware):
    """A library's own fakes, which only the bridge's process can work. A thread there waits for orders on a pipe."""

    def plug_in(self, stack):
        self._orders = self._fifo("orders", stack)

    def set_up_button(self, pad, held):
        self._orders.write(bytes([pad, held]))

    def _obey(self, act):
        def take_orders():
            with (self.folder / "orders").open("rb", buffering=0) as orders:
                while order := orders.read(2):
                    act(*order)

        threading.Thread(target=take_orders, daemon=True).start()


class SdlPads(WorkedFromInside):
    joins_at_first_press = True

    def connect(self):
        from pentapad.bridges.gamepad import cli, sdl

        sdl2, cli.system_backend = sdl.sdl2, lambda: sdl
        sdl2.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
        sdl2.SDL_Init(sdl2.SDL_INIT_GAMECONTROLLER)
        indexes = [
            sdl2.SDL_JoystickAttachVirtual(sdl2.SDL_JOYSTICK_TYPE_ARCADE_STICK, 2, 4, 1) for _ in range(self.pads)
        ]
        handles = list(map(sdl2.SDL_JoystickOpen, indexes))
        self._obey(lambda pad, held: sdl2.SDL_JoystickSetVirtualHat(handles[pad], 0, sdl2.SDL_HAT_UP * held))
        return ["gamepad"]


class Boxes(WorkedFromInside):
    """gpiozero's mock pins. The thread that takes orders is in the place of lgpio's, which also reads a pipe."""

    most_pads = 5  # of the header's 28 pins

    def connect(self):
        from gpiozero.pins.mock import MockFactory

        from pentapad.bridges.raspi_gpio.board import Board

        factory = MockFactory()

        def on_mock_pins(board):
            board.model, board._factory, board._taken = "Mock Pi", factory, contextlib.ExitStack()

        Board.__init__ = on_mock_pins
        wiring = [range(2 + 5 * box, 7 + 5 * box) for box in range(self.pads)]
        ups = [factory.pin(pins[0]) for pins in wiring]
        self._obey(lambda pad, held: ups[pad].drive_low() if held else ups[pad].drive_high())
        return ["gpio", *(f"--pad=Box {pins[0]}={','.join(map(str, pins))}" for pins in wiring)]


HARDWARE = {
    "serial": Boards,
    "serial-learned": LearnedBoards,
    "gamepad": LinuxPads,
    "gamepad-sdl": SdlPads,
    "gpio": Boxes,
}

if __name__ == "__main__":
    from pentapad.cli import main

    kind, folder, pads = sys.argv[1:]
    main(HARDWARE[kind](Path(folder), int(pads)).connect())
