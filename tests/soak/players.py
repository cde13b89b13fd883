"""The things that people play with. Each can hold buttons and be closed."""

import contextlib
import os
import pty
import threading
import tty
from pathlib import Path

from pentapad import Controller
from pentapad.buttons import RELEASED
from pentapad.line import encode_buttons, encode_name
from tests.rigs.browser import QUIET
from tests.rigs.needs import need_program
from tests.rigs.uno import BOUNCE, Uno
from tests.rigs.waiting import wait_for


class ScriptedPad:
    def __init__(self, name, url):
        self.name = name
        controller = Controller(name, url)
        self.hold, self.close = controller.hold, controller.close


class _Switches:
    held = frozenset()

    def hold(self, *buttons):
        for button in sorted(self.held - set(buttons)):
            self.release(button)
        for button in sorted(set(buttons) - self.held):
            self.press(button)
        self.held = frozenset(buttons)


class UnoBoard(_Switches):
    """The real firmware on the simulated chip."""

    def __init__(self, name):
        self.name = name
        self._uno = uno = Uno("joypad")
        self.port, self.unplug, self.plug, self.close = uno.port, uno.unplug, uno.plug, uno.close
        wait_for(uno.lines)
        uno.send(encode_name(name))
        wait_for(lambda: any(line.text.endswith(name) for line in uno.lines()))

    def press(self, button):
        self._uno.press(button, BOUNCE)

    def release(self, button):
        self._uno.release(button, BOUNCE)

    def noise(self, data):
        self._uno.send(data[:40] + b"\n")

    def brown_out(self):
        self._uno.command("reset")


class ScriptedBoard:
    """The line format on a pty. Unlike the chip, it can hang, and garble what it sends."""

    def __init__(self, name, folder):
        self.name = name
        self.port = str(folder / name)
        self.hung = False
        self._buttons = RELEASED
        self._ends = ()
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self.plug()
        threading.Thread(target=self._beat, daemon=True).start()

    def hold(self, *buttons):
        self._buttons = RELEASED._replace(**dict.fromkeys(buttons, True))
        self._write(encode_buttons(self._buttons))

    def noise(self, data):
        self._write(data)

    def brown_out(self):
        self._write(b"\0\xff-U" + self._hello())

    def plug(self):
        with self._lock:
            self._ends = ours, theirs = pty.openpty()
            tty.setraw(theirs)
            os.set_blocking(ours, False)
            Path(self.port).symlink_to(os.ttyname(theirs))

    def unplug(self):
        with self._lock:
            Path(self.port).unlink(missing_ok=True)
            for end in self._ends:
                os.close(end)
            self._ends = ()

    def close(self):
        self._closed.set()
        self.unplug()

    def _hello(self):
        return f"\nPENTAPAD 1 {self.name}\n".encode()

    def _write(self, data):
        with self._lock, contextlib.suppress(BlockingIOError):
            if self._ends and not self.hung:
                os.write(self._ends[0], data)

    def _beat(self):
        while not self._closed.wait(0.25):
            with self._lock:
                with contextlib.suppress(BlockingIOError):
                    if self._ends and b"?" in os.read(self._ends[0], 4096):
                        self._write(self._hello())
                self._write(encode_buttons(self._buttons))


class Phone(_Switches):
    """The real /pad page in Chromium. Only the thread that made it may use it."""

    def __init__(self, name, url):
        from playwright.sync_api import sync_playwright

        self.name = name
        self._playwright = sync_playwright().start()
        self._browser = self._playwright.chromium.launch(executable_path=need_program("chromium"), args=QUIET)
        self._page = self._browser.new_page(viewport={"width": 640, "height": 320})
        self._page.goto(f"{url}/pad")
        self._page.get_by_role("textbox").fill(name)
        self._page.keyboard.press("Enter")

    def press(self, button):
        self._page.locator("#pad").wait_for()  # after a reload, nobody can press what is not shown yet
        self._page.keyboard.down(_key(button))

    def release(self, button):
        self._page.keyboard.up(_key(button))

    def reload(self):
        self._page.reload()

    def close(self):
        self._browser.close()
        self._playwright.stop()


def _key(button):
    return "Space" if button == "fire" else f"Arrow{button.title()}"
