"""The TV page, full screen, for a cabinet that has no keyboard."""

import contextlib
import ctypes
import os
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from urllib.parse import urlencode

import click

from ..address import Address
from ..errors import Problem
from ..keys import own_invite, saved_key
from ..network import lan_addresses

assert sys.platform == "linux"

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
STOP_SECONDS = 0.3
WHERE_TO_RUN = "Run this at the computer's own screen and not over SSH, or as a service."

NO_PROMPTS = (
    "--kiosk",
    "--no-first-run",
    "--no-default-browser-check",
    "--noerrdialogs",
    "--password-store=basic",  # or it asks to unlock the keyring
    "--test-type",  # or it shows a bar about the flags
    "--autoplay-policy=no-user-gesture-required",
    "--disable-features=Translate,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints",
)
NO_BACKGROUND_CONNECTIONS = (
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-extensions",
    "--disable-quic",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
)
# One transparent pixel in the Xcursor format: the file's header, a table of one entry, the image's header, the pixel.
_IMAGE = 0xFFFD0002
BLANK_CURSOR = b"Xcur" + struct.pack("<16I", 16, 0x10000, 1, _IMAGE, 24, 28, 36, _IMAGE, 24, 1, 1, 1, 0, 0, 0, 0)


def show(address: Address) -> None:
    """Wait for the server, then show its TV page until the browser is closed."""
    browser = find_browser()
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    # -d: no window frame. -s: Ctrl-Alt-F2 still reaches a login.
    compositor = [] if has_desktop else [find_cage(), "-d", "-s", "--"]
    if not answers(address):
        click.echo(f"Waiting for the server at {address.url}. Ctrl-C stops.")
        while not answers(address):
            time.sleep(0.5)
    # A new profile every time has no "Restore pages?" to offer after a power cut.
    with tempfile.TemporaryDirectory(prefix="pentapad-kiosk-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        wayland = bool(compositor or os.environ.get("WAYLAND_DISPLAY"))
        _run([*compositor, browser, *browser_arguments(address, folder / "profile", wayland)], folder)


def browser_arguments(address: Address, profile: Path, wayland: bool) -> list[str]:
    return [
        *NO_PROMPTS,
        *NO_BACKGROUND_CONNECTIONS,
        # The flags above miss some of its calls home, and each version adds more. No other host can be found.
        f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {address.host}",
        f"--user-data-dir={profile}",
        *(["--ozone-platform=wayland"] if wayland else _covering_the_x_screen()),
        *(["--no-sandbox"] if os.geteuid() == 0 else []),  # as root it will not start otherwise
        f"{address.url}/?kiosk" + (f"&room={address.room}" if address.room else "") + _invitation(address),
    ]


def _invitation(address: Address) -> str:
    """On the server's own computer it needs none to be given, if it runs as the same user."""
    is_here = address.is_this_computer or address.host in lan_addresses()  # as with a server's --host
    key = saved_key(address.port) if is_here and saved_key(address.port, "invite") else None
    invite = address.invite or (key and own_invite(key))
    return f"&{urlencode({'invite': invite})}" if invite else ""


def _covering_the_x_screen() -> list[str]:
    """Under a bare X server there is no window manager to make the window full screen."""
    xlib = ctypes.CDLL("libX11.so.6")  # Chromium needs it too
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(xlib.XOpenDisplay(None))
    if not display:
        raise Problem(f"Cannot open the screen that DISPLAY names, {os.environ['DISPLAY']!r}.", WHERE_TO_RUN)
    width, height = xlib.XDisplayWidth(display, 0), xlib.XDisplayHeight(display, 0)
    xlib.XCloseDisplay(display)
    # One pixel more, since Chromium shrinks a window that is exactly the size of the screen.
    return ["--window-position=0,0", f"--window-size={width + 1},{height + 1}"]


def find_browser() -> str:
    for name in BROWSERS:
        if found := shutil.which(name):
            return found
    raise Problem("The kiosk needs Chromium, which is not installed.", "Run: sudo apt install chromium")


def find_cage() -> str:
    # Debian's cage will not start without Xwayland, and its package does not require it.
    if (found := shutil.which("cage")) and shutil.which("Xwayland"):
        return found
    raise Problem("Without a desktop the kiosk needs cage and Xwayland.", "Run: sudo apt install cage xwayland")


def answers(address: Address) -> bool:
    connect = HTTPSConnection if address.scheme == "https" else HTTPConnection
    try:
        with contextlib.closing(connect(address.host, address.port, timeout=5)) as connection:
            connection.request("GET", f"{address.path}/healthz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False


def _run(command: list[str], folder: Path) -> None:
    log = folder / "log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            env=os.environ | {"XCURSOR_PATH": str(_blank_cursors(folder)), "XCURSOR_THEME": "default"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            process_group=0,
        )
    try:
        status = process.wait()
    finally:
        _stop_group(process)
    if status:
        last_words = "\n".join(log.read_text("utf-8", "replace").splitlines()[-5:])
        raise Problem(
            f"The kiosk's browser stopped with status {status}.",
            f"{WHERE_TO_RUN} It said:\n{last_words}",
        )


def _blank_cursors(folder: Path) -> Path:
    """A page can hide the cursor only once that has moved, and a TV's HDMI remote counts as a mouse."""
    cursors = folder / "icons" / "default" / "cursors"
    cursors.mkdir(parents=True)
    for name in ("default", "left_ptr"):
        (cursors / name).write_bytes(BLANK_CURSOR)
    return folder / "icons"


def _stop_group(process: subprocess.Popen[bytes]) -> None:
    """Chromium is a dozen processes."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(STOP_SECONDS)
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
