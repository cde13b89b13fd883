"""The TV page against a real server."""

import json

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.renderer.helpers import FAKE_GAMEPADS, RECORD_INPUT, expect, names_on, pixel_of, until
from tests.rigs.tanks import moving


def test_the_first_key_joins_and_counts_however_short(server, screen, open_page):
    tv = open_page(server.url, before=RECORD_INPUT)
    expect(tv.locator("#banner")).to_contain_text("Press FIRE")
    tv.evaluate("""() => {
      for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, {key: "Enter"}));
    }""")
    expect(tv.locator("#scores .name")).to_have_text(["Keyboard"])
    expect(tv.locator("#banner")).to_be_hidden()
    assert tv.evaluate("sent") == ["fire", ""]

    tv.keyboard.down("ArrowLeft")
    screen.wait_for(lambda: moving(screen, "Keyboard", "left"))
    tv.evaluate("dispatchEvent(new Event('blur'))")
    screen.wait_for(lambda: not screen.tank("Keyboard")["isMoving"])

    second = open_page(server.url)
    second.keyboard.press("Space")
    expect(tv.locator("#scores .name")).to_have_text(["Keyboard", "Keyboard 2"])


def test_a_tank_is_drawn_where_it_is_and_shot_bricks_go(tmp_path, open_page):
    tiles = [[0 if 4 <= x < 6 and 4 <= y < 6 else 1 for x in range(10)] for y in range(10)]
    (tmp_path / "cell.json").write_text(json.dumps({"width": 10, "height": 10, "tiles": tiles}))
    with Server("--map", tmp_path / "cell.json") as server, Screen(server.url) as screen:
        tv = open_page(server.url)
        with Controller("Ann", server.url) as ann:
            until(tv, lambda: (colour := pixel_of(tv, 5.42, 5.3, 10))[0] > 150 and colour[1] > 120)  # yellow
            assert pixel_of(tv, 3.25, 5.25, 10)[0] > 150
            ann.hold("left", "fire")
            screen.wait_for(lambda: screen.tiles[5][3] == 0)
        until(tv, lambda: pixel_of(tv, 3.25, 5.25, 10)[0] < 100)


def test_it_says_when_the_server_is_lost_and_comes_back_with_its_player(server, open_page):
    tv = open_page(server.url)
    tv.keyboard.press("Space")
    expect(tv.locator("#scores li")).to_have_count(1)
    server.stop()
    expect(tv.locator("#banner")).to_contain_text("Server lost")
    server.start()
    expect(tv.locator("#banner")).to_be_hidden()
    with Screen(server.url) as screen:
        screen.wait_for(lambda: screen.tank("Keyboard"))


def test_names_are_text_and_skins_are_fetched_only_when_the_host_allows(open_page):
    name = "<img src=x>&amp;"
    for flags, fetched in (([], False), (["--show-skins"], True)):
        with Server(*flags) as server, Controller(name, server.url, skin=f"{server.url}/static/shared/icon.svg?skin"):
            tv = open_page(server.url)
            expect(tv.locator("#scores .name")).to_have_text([name])
            expect(tv.locator("#scores img")).to_have_count(int(fetched))
            asked = "performance.getEntriesByType('resource').some((entry) => entry.name.endsWith('?skin'))"
            until(tv, f"{asked} === {json.dumps(fetched)}")
            tv.close()


def test_the_address_shown_is_the_servers_and_not_the_pages(open_page):
    with Server("--public-url", "http://192.168.1.20:3000") as server:
        tv = open_page(server.url)
        expect(tv.locator("#join-address")).to_have_text("192.168.1.20:3000/pad")
        until(tv, "document.getElementById('qr').naturalWidth > 0")

        server.host(locked=True)
        expect(tv.locator("#join-title")).to_have_text("Closed to new players")
        tv.keyboard.press("Space")
        expect(tv.locator("#notice")).to_be_visible()
        expect(tv.locator("#scores li")).to_have_count(0)


def test_each_gamepad_is_a_player_until_a_bridge_serves_them(server, screen, open_page):
    tv = open_page(server.url, before=FAKE_GAMEPADS)
    expect(tv.locator("#banner")).to_contain_text("Press FIRE")
    tv.evaluate("plug(0); plug(1); pads[0].buttons[12].pressed = true; pads[1].axes[0] = 0.9")
    for name, direction in (("Gamepad", "up"), ("Gamepad 2", "right")):
        tank = screen.wait_for(lambda name=name: (tank := screen.tank(name)) and tank["isMoving"] and tank)
        assert tank["direction"] == direction

    tv.evaluate("unplug(1)")
    screen.wait_for(lambda: names_on(screen) == ["Gamepad"])

    tv.evaluate("""() => {
      const bridge = new WebSocket(`ws://${location.host}/socket.io/?EIO=4&transport=websocket&kind=gamepad`);
      bridge.onmessage = ({data}) => {
        if (data[0] === "0") bridge.send("40/controller,");
        if (data[0] === "2") bridge.send("3");
        if (data.startsWith("40")) bridge.send('42/controller,["REGISTER_USER",{"name":"Bridged"}]');
      };
    }""")
    screen.wait_for(lambda: names_on(screen) == ["Bridged"])


def test_a_removed_keyboard_stays_out_until_the_page_is_reloaded(server, screen, open_page):
    tv = open_page(server.url)
    tv.keyboard.press("Space")
    server.host(remove=screen.wait_for(lambda: screen.tank("Keyboard"))["playerId"])
    expect(tv.locator("#notice")).to_contain_text("removed")
    tv.evaluate("""() => {
      window.socketsOpened = 0;
      window.WebSocket = new Proxy(WebSocket, {construct: (real, given) => (socketsOpened++, new real(...given))});
    }""")
    tv.keyboard.press("Space")  # a key that joins opens its socket before this returns
    assert tv.evaluate("socketsOpened") == 0
    tv.reload()
    tv.keyboard.press("Space")
    expect(tv.locator("#scores .name")).to_have_text(["Keyboard"])


def test_sound_starts_at_a_key_and_mute_and_full_screen_are_one_key_each(server, open_page):
    count_tones = """
      window.tones = 0;
      const start = OscillatorNode.prototype.start;
      OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
    """
    tv = open_page(server.url, before=count_tones)
    tv.keyboard.press("f")
    until(tv, "document.fullscreenElement !== null")
    expect(tv.locator("#mute")).to_contain_text("Mute")
    tv.keyboard.press("Space")
    until(tv, "tones > 0")

    tv.keyboard.press("m")
    expect(tv.locator("#mute")).to_contain_text("Sound on")
    tv.evaluate("tones = 0")
    with Controller("Ann", server.url):
        expect(tv.locator("#scores li")).to_have_count(2)
    assert tv.evaluate("tones") == 0


def test_a_won_round_brings_the_podium_and_a_key_votes(open_page):
    options = ("--rules", "party", "--game", "maze", "--bots", "2")
    with Server(*options, env={"MAZE_COLS": "2", "MAZE_ROWS": "2"}) as server:
        server.host(voting=True, skill="hard")
        tv = open_page(server.url)
        tv.keyboard.press("Space")
        expect(tv.locator("#verdict")).to_contain_text("wins!", timeout=120_000)
        expect(tv.locator("#standings")).to_contain_text("Keyboard")

        def voted():
            tv.keyboard.press("ArrowLeft")
            return tv.locator("#ballot .left.ahead b").all_text_contents() == ["1"]

        until(tv, voted)
