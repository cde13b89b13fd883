"""Times the TV and the phone in headless Chromium, against a real server and a crowd of moving players.

python -m benchmarks.pages [--players 64] [--seconds 10] [--heap-minutes 10]
"""

import argparse
import contextlib
import random
import shutil
import threading
import time

from playwright.sync_api import sync_playwright

from benchmarks.figures import percentile
from pentapad import Controller
from pentapad.buttons import DIRECTIONS
from pentapad.testing import Server

TARGET_MS = 4
TURNS_A_SECOND = 2  # for each player
TAPS = 200

# Runs before the page's own scripts. It only reads clocks, so the page is the one that people get.
PROBE = """
window.probe = {recording: false, draws: [], waits: [], touches: [], handlers: []};
var arrivedAt = null, touchedAt = null, toldAt = null;

const requestFrame = window.requestAnimationFrame;
window.requestAnimationFrame = (draw) => requestFrame((time) => {
  const start = performance.now();
  draw(time);
  const end = performance.now();
  if (probe.recording) probe.draws.push(end - start);
  if (probe.recording && arrivedAt !== null) probe.waits.push(end - arrivedAt);
  arrivedAt = null;
});

window.addEventListener("pointerdown", (event) => [touchedAt, toldAt] = [event.timeStamp, performance.now()], true);

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => {
      // Of several states before one frame, the oldest has waited longest.
      if (arrivedAt === null && event.data.startsWith('42/renderer,["STATE"')) arrivedAt = event.timeStamp;
    });
  }
  send(text) {
    super.send(text);
    if (touchedAt === null || !text.includes("INPUT")) return;
    probe.touches.push(performance.now() - touchedAt);
    probe.handlers.push(performance.now() - toldAt);
    touchedAt = null;
  }
};
"""


@contextlib.contextmanager
def crowd(url, names):
    """Players who drive about and fire at random."""
    rng, done = random.Random(1), threading.Event()

    def play(pads):
        while not done.wait(1 / (TURNS_A_SECOND * len(pads))):
            rng.choice(pads).hold(rng.choice(DIRECTIONS), *["fire"] * (rng.random() < 0.6))

    with contextlib.ExitStack() as stack:
        pads = [stack.enter_context(Controller(name, url)) for name in names]
        for pad in pads:
            pad.hold(rng.choice(DIRECTIONS))
        player = threading.Thread(target=play, args=(pads,))
        player.start()
        stack.callback(player.join)
        stack.callback(done.set)
        yield pads


def open_probed(browser, url, **options):
    page = browser.new_context(**options).new_page()
    page.add_init_script(PROBE)
    page.goto(url)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})  # CPU time, whatever else the machine does
    return page, devtools


def metrics(devtools):
    return {metric["name"]: metric["value"] for metric in devtools.send("Performance.getMetrics")["metrics"]}


def spread(samples):
    return f"median {percentile(samples, 50):.1f} ms, p99 {percentile(samples, 99):.1f} ms"


def time_tv(page, devtools, seconds, slowdown):
    """Returns the script's milliseconds a frame: drawing, and also reading states and keeping the text up to date."""
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    before = metrics(devtools)
    page.evaluate("Object.assign(probe, {recording: true, draws: [], waits: []})")
    page.wait_for_timeout(seconds * 1000)
    probe = page.evaluate("Object.assign(probe, {recording: false})")
    after = metrics(devtools)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    frames = len(probe["draws"])
    script_ms = 1000 * (after["ScriptDuration"] - before["ScriptDuration"]) / frames
    print(f"TV, CPU slowed {slowdown} times:" if slowdown > 1 else "TV:", f"{frames / seconds:.0f} frames a second")
    print(f"  all script                         {script_ms:.2f} ms a frame")
    print(f"  drawing one frame                  {spread(probe['draws'])}")
    print(f"  STATE to the frame that draws it   {spread(probe['waits'])}")
    return script_ms


def watch_heap(page, devtools, minutes, pads):
    print("TV's memory, after collecting garbage:")
    start = time.monotonic()
    for minute in range(minutes + 1):
        page.wait_for_timeout(max(0, 1000 * (start + 60 * minute - time.monotonic())))
        devtools.send("HeapProfiler.collectGarbage")
        now = metrics(devtools)
        used = f"heap {now['JSHeapUsedSize'] / 1e6:.2f} MB, {now['Nodes']:.0f} nodes"
        print(f"  minute {minute:2}: {used}, {sum(pad.joined for pad in pads)} players seated", flush=True)


def time_phone(browser, url):
    page, _ = open_probed(browser, f"{url}/pad", viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    page.fill("#name", "Phone")
    page.click("#play")
    page.wait_for_selector("#pad")
    page.evaluate("touchedAt = null")  # the click on Play was no press
    boxes = [page.locator(f"#{button}").bounding_box() for button in (*DIRECTIONS, "fire")]
    for tap in range(TAPS):
        box = boxes[tap % len(boxes)]
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        time.sleep(random.uniform(0.04, 0.08))  # back to back, each tap would wait for a frame, even on a blank page
    probe = page.evaluate("probe")
    print(f"Phone: {len(probe['touches'])} of {TAPS} taps sent")
    print(f"  touch to INPUT                     {spread(probe['touches'])}")
    print(f"  the page's own share of that       {spread(probe['handlers'])}")
    page.context.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=64)
    parser.add_argument("--seconds", type=int, default=10, help="for each measurement of the TV")
    parser.add_argument("--heap-minutes", type=int, default=0, help="also watch the TV's memory for this long")
    options = parser.parse_args()
    if not shutil.which("chromium"):
        parser.exit(1, "This needs Chromium: sudo apt-get install chromium\n")

    with Server("--rules", "party", "--map", "metropolis") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"Chromium {browser.version}, headless; {options.players} moving players; the TV at 1920 by 1080")
        time_phone(browser, server.url)
        with crowd(server.url, [f"Player {number + 1}" for number in range(options.players)]) as pads:
            page, devtools = open_probed(browser, server.url, viewport={"width": 1920, "height": 1080})
            page.wait_for_selector("#scores li")
            page.keyboard.press("Shift")  # sound costs script time too, and starts at the first key
            page.wait_for_timeout(3000)
            script_ms = time_tv(page, devtools, options.seconds, slowdown=1)
            time_tv(page, devtools, options.seconds, slowdown=6)
            if options.heap_minutes:
                watch_heap(page, devtools, options.heap_minutes, pads)
    met = script_ms < TARGET_MS
    parser.exit(not met, f"The target of {TARGET_MS} ms of script a frame is {'met' if met else 'MISSED'}.\n")


if __name__ == "__main__":
    main()
