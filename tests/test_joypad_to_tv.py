"""The whole path: a bouncing contact, the compiled sketch, the bridge, the server, and the pixels in Chromium."""

from pentapad.testing import Screen
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.tanks import corridor_server, still, watch_for_shot
from tests.rigs.uno import BOUNCE, Uno
from tests.rigs.waiting import wait_for

# Notes where the page draws the tank's name, and whether the picture changes in one strip of the arena.
WATCH_THE_CANVAS = """
const { fillText, drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
  this.canvas.text = text;
  fillText.call(this, text, ...rest);
};
CanvasRenderingContext2D.prototype.drawImage = function (image, x, ...rest) {
  if (image.text === "Arduino") window.nameAt = (x + image.width / 2) / this.canvas.width;
  drawImage.call(this, image, x, ...rest);
};
window.watchStrip = (across) => {
  const arena = document.getElementById("arena");
  let before;
  (function look() {
    const { width, height } = arena;
    const { data } = arena.getContext("2d").getImageData((across - 0.05) * width, 0, 0.1 * width, height);
    const now = data.reduce((sum, byte) => (sum * 31 + byte) | 0, 0);
    window.framesUnchanged = now === before ? window.framesUnchanged + 1 : 0;
    if (before !== undefined && now !== before) window.changed = true;
    before = now;
    requestAnimationFrame(look);
  })();
};
"""


def test_a_bouncing_contact_moves_a_tank_on_the_tv_and_shoots(tmp_path, open_page):
    with (
        corridor_server(tmp_path) as server,
        Screen(server.url) as screen,
        Uno("joypad") as uno,
        Running(*PENTAPAD, "serial", uno.port, "--server", server.url),
    ):
        has_shot = watch_for_shot(screen, "Arduino")
        tv = open_page(server.url, before=WATCH_THE_CANVAS)
        start = wait_for(lambda: tv.evaluate("window.nameAt"))
        onward, back, far_end = ("right", "left", 0.85) if start < 0.5 else ("left", "right", 0.15)

        uno.press(onward, BOUNCE)
        wait_for(lambda: abs(tv.evaluate("window.nameAt") - far_end) < 0.1)
        uno.release(onward, BOUNCE)
        uno.run(20_000)
        uno.press(back, BOUNCE)
        uno.command("wait", 20_000)
        uno.release(back, BOUNCE)
        screen.wait_for(lambda: (tank := still(screen, "Arduino")) and tank["direction"] == back)

        tv.evaluate("across => watchStrip(across)", 1 - far_end)
        wait_for(lambda: tv.evaluate("window.framesUnchanged > 30"))
        tv.evaluate("window.changed = false")
        assert not has_shot()
        uno.press("fire", BOUNCE)
        wait_for(lambda: tv.evaluate("window.changed"))  # only a bullet can have got that far
        screen.wait_for(has_shot)
        assert still(screen, "Arduino")
