"""A screen with nothing on it, not even a window manager."""

import contextlib
import subprocess

from .needs import need_program

WIDTH, HEIGHT = 1280, 720


@contextlib.contextmanager
def x_server():
    """Gives the environment variables that lead to it."""
    command = [need_program("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]
    with subprocess.Popen([*command, f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "WAYLAND_DISPLAY": ""}
        finally:
            xvfb.terminate()


def screenshot(desktop):
    """A function from x and y to the (red, green, blue) that is there now."""
    dump = subprocess.check_output([need_program("xwd", "x11-apps"), "-root", "-silent"], env=desktop)
    pixels = memoryview(dump)[-WIDTH * HEIGHT * 4 :]
    return lambda x, y: tuple(reversed(pixels[(y * WIDTH + x) * 4 :][:3]))
