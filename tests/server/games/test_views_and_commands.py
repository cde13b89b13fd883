"""Private views on /renderer, and COMMAND on /controller."""

import pytest

from tests.rigs.own_games import place_of, write_game

SECRETS = """
    asked = []
    def view(self, viewer):
        self.asked.append(viewer)
        return {"for": viewer}
"""
ORDERS = """
    def command(self, player, message):
        if message.get("add") == 0:
            raise Refused("bad_order", "Add something.")
        self.taps[player] += message["add"]  # here
"""


@pytest.fixture
def site(folder, serve):
    return serve("--game", write_game(folder, SECRETS, kind="views_differ=True"), "--rules", "party")


def viewers(screen):
    return [view["for"] for view in screen.all("VIEW")]


def test_each_screen_gets_only_its_own_view_and_each_view_is_made_once(site):
    ann, bob = site.pad("Ann"), site.pad("Bob")
    site.pad("Cy")
    screens = [(site.screen(pad and pad.token), pad and pad.id) for pad in (None, None, ann, ann, bob)]
    site.wait(100)
    before, asked = len(viewers(screens[0][0])), site.hub.main.game.rules.asked
    asked.clear()
    site.wait(100)
    published = len(viewers(screens[0][0])) - before
    assert published > 0
    assert sorted(asked, key=str) == sorted([None, ann.id, bob.id] * published, key=str)
    assert [set(viewers(screen)) for screen, _ in screens] == [{player} for _, player in screens]


def test_unless_views_differ_one_serves_everyone(folder, serve):
    site = serve("--game", write_game(folder, SECRETS))
    screen = site.screen(site.pad("Ann").token)
    site.wait(100)
    assert set(viewers(screen)) == set(site.hub.main.game.rules.asked) == {None}


def test_a_wrong_token_or_a_players_id_gets_no_view(site):
    ann = site.pad("Ann")
    code = site.do(site.hub.open_hosted_room, "here", "mine")[0].about["code"]
    screens = [site.screen(token) for token in (ann.token[:-1], ann.id, {"a": 1}, [ann.token])]
    screens.append(site.socket_io("/renderer", {"resumeToken": ann.token}, f"room={code}"))
    site.wait(100)
    for screen in screens:
        assert (screen.answer[:2], "wrong_token" in screen.answer, screen.events()) == ("44", True, [])


def test_a_removed_player_sees_what_the_tv_does(site):
    ann = site.pad("Ann")
    screen = site.screen(ann.token)
    site.wait(100)
    site.host(remove=ann.id)
    site.wait(100)
    assert (viewers(screen)[0], viewers(screen)[-1]) == (ann.id, None)


def test_a_token_that_its_seats_owner_has_revoked_stops_showing_their_view(site):
    ann = site.pad("Ann")
    ann.close()
    site.until(lambda: not site.hub.pads)
    site.clock.began_at += 121
    namesake = site.pad("Ann")
    screen = site.screen(namesake.token)
    site.wait(100)
    assert set(viewers(screen)) == {ann.id}

    site.pad("Ann", resumeToken=ann.token)
    site.wait(50)
    seen = len(viewers(screen))
    site.wait(100)
    assert set(viewers(screen)[seen:]) == {None}
    assert "wrong_token" in site.screen(namesake.token).answer


def test_a_bot_sees_its_own_view(folder, serve):
    bot = """
        def __init__(self, player, skill, rng):
            self.player = player
        def decide(self, terrain, view, now_ms):
            return Buttons(fire=view["for"] == self.player)
    """
    site = serve("--game", write_game(folder, SECRETS, bot=bot, kind="views_differ=True"), "--bots", 2)
    site.screen()
    site.wait(300)
    assert list(site.hub.main.game.rules.taps.values()) == [1, 1]


@pytest.mark.parametrize("rules", ["classic", "party"])
def test_a_command_reaches_the_game_and_is_shown(folder, serve, rules):
    site = serve("--game", write_game(folder, ORDERS), "--rules", rules)
    tv, ann = site.screen(), site.pad("Ann")
    site.wait(50)
    ann.emit("COMMAND", {"add": 5})
    site.wait(2)
    assert tv.all("VIEW")[-1]["taps"] == {ann.id: 5}

    site.host(paused=True)
    ann.emit("COMMAND", {"add": 5})
    site.host(paused=False)
    site.wait(50)
    assert tv.all("VIEW")[-1]["taps"] == {ann.id: 5}


@pytest.mark.parametrize(
    ("methods", "message", "words"),
    [(ORDERS, {"add": 0}, "Add something."), (ORDERS, [1], "one object"), ("", {"add": 1}, "takes no COMMAND")],
)
def test_a_command_that_is_not_carried_out_is_answered(folder, serve, caplog, methods, message, words):
    ann = serve("--game", write_game(folder, methods)).pad("Ann")
    ann.emit("COMMAND", message)
    assert words in ann.all("INPUT_DROPPED")[0]["reason"]
    assert "A bug" not in caplog.text


def test_a_command_needs_a_seat(folder, serve):
    stranger = serve("--game", write_game(folder, ORDERS)).socket_io("/controller")
    stranger.emit("COMMAND", {"add": 1})
    assert "REGISTER_USER" in stranger.all("INPUT_DROPPED")[0]["reason"]


def test_a_command_that_the_game_trips_over_is_its_bug(folder, serve, caplog):
    serve("--game", write_game(folder, ORDERS)).pad("Ann").emit("COMMAND", {"add": "five"})
    assert f"{place_of(folder)}: TypeError" in caplog.text
