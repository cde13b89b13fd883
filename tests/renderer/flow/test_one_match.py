"""A simulated Arduino, a phone and a mouse in one match, under fog."""

from playwright.sync_api import expect

from pentapad.testing import Screen, Server
from tests.renderer.flow.staging import BLUE, WATCH_WORDS, Pointer, colours_at, words_on
from tests.renderer.helpers import UPRIGHT, join, until
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.uno import BOUNCE, Uno

RED = "#ff5555"


def test_an_arduino_a_phone_and_a_mouse_play_one_match_and_a_reload_keeps_the_seat(open_page):
    with (
        Server("--game", "flow", "--fog", "--rules", "classic") as server,
        Screen(server.url) as screen,
        Uno("joypad") as uno,
        Running(*PENTAPAD, "serial", uno.port, "--server", server.url),
    ):

        def worth(nation):
            return next((each["worth"] for each in screen.state["nations"] if each["id"] == nation), 0)

        screen.wait_for(lambda: worth(1) == 10, 60)
        phone = join(open_page(f"{server.url}/pad?view", before=WATCH_WORDS, **UPRIGHT), "Pho")
        screen.wait_for(lambda: worth(2) == 10)
        mouse = Pointer(open_page("about:blank"), f"{server.url}/flow")
        mouse.page.fill("#name", "Mo")
        mouse.page.click("#join-tv")
        seat = mouse.seated()
        assert (seat["you"], seat["name"], seat["fog"]) == (3, "Mo", True)

        # The phone follows its own cursor, and teaches only its own player.
        until(phone, lambda: words_on(phone) == {"Pho", "Hold FIRE and move"})
        x, y = mouse.home
        uno.press("fire", BOUNCE)
        uno.press("right", BOUNCE)
        phone.keyboard.down("Space")
        phone.keyboard.press("ArrowLeft")
        phone.keyboard.up("Space")
        mouse.drag((x, y), (x + 1, y))
        screen.wait_for(lambda: all(worth(nation) > 10 for nation in (1, 2, 3)))
        uno.release("right", BOUNCE)
        uno.release("fire", BOUNCE)

        until(phone, lambda: words_on(phone) == {"Pho"})
        phone.click("#whole")
        land = screen.events("TERRAIN")[-1]["land"]
        bases = [(cell % 20, cell // 20) for cell, each in enumerate(land) if each == "B"]
        home = until(phone, lambda: [at for at in bases if colours_at(phone, "arena", "hex", *at)[BLUE] > 5])[0]
        assert not colours_at(phone, "arena", "hex", x, y)[RED], "fog hides the mouse's home from the phone"
        assert home not in mouse.cells, "and the phone's from the mouse"

        mouse.page.reload()
        assert (mouse.seated(2)["you"], mouse.inits[-1]["token"]) == (3, seat["token"])
        assert mouse.cells[x, y]["d"] == ["e"]
        before = worth(3)
        mouse.drag((x, y), (x - 1, y))
        screen.wait_for(lambda: worth(3) > before)

        tv = open_page(server.url)
        expect(tv.locator("#scores .name")).to_have_count(3)
        assert set(tv.locator("#scores .name").all_inner_texts()) == {"Arduino", "Pho", "Mo"}
        expect(tv.locator("#banner")).to_contain_text("Your phone shows the game")
        assert not colours_at(tv, "arena", "hex", x, y)[RED]
