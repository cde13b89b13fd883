"""Flow's own protocol, on a server in this process."""

import json

import aiohttp
import pytest

from pentapad.server.config import ServerConfig
from pentapad.server.rooms import hosting
from pentapad.server.rooms.settings import Settings
from tests.games.flow.boards import capture
from tests.rigs.site import Site


class Client:
    def __init__(self, site, **join):
        self.run, self.websocket = site.run, site.run(site.http.ws_connect(site.hub.config.ws_path))
        self.answers = self.ask("join", **join) if join else []
        self.init = next(iter(self.answers), None)

    def send(self, *texts):
        """Returns all that has arrived since the last call. A ping of our own marks the end of it."""
        for text in (*texts, '{"t": "ping"}'):
            self.run(self.websocket.send_str(text))
        return list(iter(lambda: self.run(self.websocket.receive_json(timeout=60)), {"t": "pong"}))

    def ask(self, t, **fields):
        return self.send(json.dumps({"t": t, **fields}))

    def cells(self):
        return {(cell["x"], cell["y"]): cell for message in self.send() for cell in message.get("cells", ())}


@pytest.fixture
def site():
    with Site(ServerConfig("127.0.0.1", settings=Settings("flow", "party", seed=1))) as site:
        yield site


def the_game(site):
    [room] = site.hub.directory.rooms.values()
    return room.game.rules


def test_a_named_game_has_fog_and_tells_each_change(site):
    ann = Client(site, game=" duel ", grid="square")
    init = ann.init
    assert {key: init[key] for key in ("t", "w", "h", "grid", "you", "fog")} == {
        "t": "init",
        "w": 20,
        "h": 15,
        "grid": "square",
        "you": 1,
        "fog": True,
    }
    assert init["players"] == {"1": {"colour": "#ffd83d", "bot": False, "look": 0}}
    assert len(init["cells"]) == 25
    assert {"x": 2, "y": 5, "o": 1, "n": 20, "t": "base", "d": [], "shield": True} in init["cells"]

    site.wait(200)
    bob = Client(site, game="duel", grid="hex")
    site.wait(50)
    assert (bob.init["grid"], bob.init["you"]) == ("square", 2)
    assert [list(message["players"]) for message in ann.send() if message["t"] == "players"] == [["1", "2"]]
    ann.ask("dir", cell=[2, 5], dir="e", on=True)
    site.wait(200)
    seen = ann.cells()
    assert (seen[3, 5]["o"], (5, 5) in seen, (3, 5) in bob.cells()) == (1, True, False)


def test_a_token_regains_a_seat_and_replaces_its_connection_and_an_unknown_one_joins_afresh(site):
    ann = Client(site, game="")
    site.wait(200)
    again = Client(site, game="default", token=ann.init["token"])
    assert again.init["you"] == 1
    assert site.run(ann.websocket.receive_json()) == {"t": "error", "code": "REPLACED"}
    assert site.run(ann.websocket.receive()).type is aiohttp.WSMsgType.CLOSE
    site.run(again.websocket.close())
    site.until(lambda: not the_game(site).hands)
    site.wait(100_000)
    assert Client(site, game="", token="unknown").init["you"] == 2
    assert Client(site, game="", token=ann.init["token"]).init["you"] == 1


def test_bots_stay_as_people_come_and_the_ninth_to_join_sees_everything(site):
    ann = Client(site, game="full")
    ann.send(*['{"t": "addbot"}'] * 6)
    site.wait(500)
    bob = Client(site, game="full")
    bob.send(*['{"t": "addbot"}'] * 3)
    site.wait(500)
    watcher = Client(site, game="full")
    assert [player["bot"] for player in watcher.init["players"].values()] == [False, *[True] * 6, False]
    assert (watcher.init["you"], watcher.init["token"], len(watcher.init["cells"])) == (None, None, 300)
    assert watcher.ask("para", cell=[3, 5]) == []


def test_the_end_is_told_once_and_a_new_board_is_a_new_init(site):
    ann, bob = Client(site, game="duel"), Client(site, game="duel")
    game = the_game(site)
    winner, loser = game.hands
    site.do(capture, game, winner, game.nation_of(loser).home)
    site.wait(9000)
    told = [(message["t"], message.get("you"), message.get("winner")) for message in bob.send()]
    assert told[-2:] == [("init", None, None), ("over", None, 1)]
    assert [message["t"] for message in ann.send()].count("over") == 1
    site.wait(1100)
    assert [(message["t"], len(message["cells"])) for message in bob.send()] == [("init", 25)]


def test_joining_another_game_leaves_the_first_and_an_empty_one_closes(site):
    ann = Client(site, game="one")
    assert ann.ask("join", game="two")[0]["t"] == "init"
    assert [len(room.seats) for room in site.hub.directory.rooms.values()] == [0, 1]
    for _ in range(25):
        site.wait(5000)
        ann.send()
    assert len(site.hub.directory.rooms) == 1


def test_a_tvs_room_is_joined_by_its_code_through_a_change_of_game_until_the_host_removes_them(site):
    room = site.hub.main
    ann = Client(site, room="", name="Ann")
    assert (ann.init["fog"], ann.init["name"], len(ann.init["cells"]), ann.ask("addbot")) == (False, "Ann", 300, [])
    site.do(hosting.carry_out, room, {"game": "maze"})
    site.wait(100)
    assert Client(site, room="").answers == [{"t": "error", "code": "NOT_FOUND"}]
    site.do(hosting.carry_out, room, {"game": "flow"})
    site.wait(100)
    assert [message["t"] for message in ann.send()] == ["init"]
    site.do(hosting.carry_out, room, {"locked": True})
    assert Client(site, room="").answers == [{"t": "error", "code": "LOCKED"}]
    site.do(hosting.carry_out, room, {"remove": room.seats.named("Ann").id})
    assert site.run(ann.websocket.receive_json()) == {"t": "error", "code": "REMOVED"}


def test_when_a_partys_time_is_up_the_nation_worth_most_is_named_once(site):
    site.do(hosting.carry_out, site.hub.main, {"roundSeconds": 10})
    ann, bob = Client(site, room=""), Client(site, room="")
    ann.ask("dir", cell=[2, 5], dir="e", on=True)
    site.wait(15_000)
    assert [message for message in bob.send() if message["t"] == "over"] == [{"t": "over", "winner": 1}]


def test_a_watcher_of_a_fogged_tv_room_sees_only_the_starting_map():
    settings = Settings("flow", options={"fog": True, "grid": "square"})
    with Site(ServerConfig("127.0.0.1", settings=settings, ws_path="/socket")) as site:
        *players, watcher = [Client(site, room="") for _ in range(9)]
        assert [len(players[0].init["cells"]), {cell["o"] for cell in watcher.init["cells"]}] == [25, {0}]
        assert site.run(site.run(site.http.get("/api/flow")).json()) == {"grid": "square", "socket": "socket"}


@pytest.mark.parametrize(
    ("join", "code"),
    [({"game": "x" * 65}, "BAD_REQUEST"), ({"game": 7}, "BAD_REQUEST"), ({"room": "ZZ0000"}, "NOT_FOUND")],
)
def test_a_failed_join_says_why(site, join, code):
    assert Client(site, **join).answers == [{"t": "error", "code": code}]


def test_each_games_ping_gets_its_own_pong_and_nonsense_gets_nothing(site):
    assert Client(site).send("{", "[]", '{"t": 7}') == []
    flow = Client(site, game="x", grid=["hex"])
    assert flow.send("{", '{"t": "dance"}', '{"t": "moat", "cell": "here"}', '{"type": "ping", "t": "ping"}') == []
    maze = Client(site)
    site.run(maze.websocket.send_json({"type": "ping", "t": "ping"}))
    assert site.run(maze.websocket.receive_json()) == {"type": "pong", "t": "ping"}


def test_a_connection_that_joins_its_game_again_keeps_its_one_nation(site):
    ann = Client(site, game="mine")
    for token in (None, "x" * 22, "short"):
        [init] = ann.ask("join", game="mine", token=token)
        assert (init["token"], list(init["players"])) == (ann.init["token"], ["1"])


def test_nonsense_does_not_start_a_partys_round(site):
    ann = Client(site, room="")
    ann.send('{"t": "dance"}', '{"t": "moat", "cell": [99, 0]}')
    site.wait(500)
    assert site.hub.main.game.rules.board.turn == 0
    ann.ask("clear", cell=[0, 0])
    site.wait(500)
    assert site.hub.main.game.rules.board.turn == 3


def test_a_win_is_told_rightly_when_the_podium_is_heard_of_before_the_last_view(site):
    ann, bob = Client(site, room=""), Client(site, room="")
    room, game = site.hub.main, site.hub.main.game.rules
    winner, loser = game.hands
    game.board.owners[:19] = [2] * 19
    ann.ask("clear", cell=[0, 0])
    site.wait(500)

    def win_and_tell():
        capture(game, winner, game.nation_of(loser).home)
        room.seats.present[winner].pad.send("YOU", {"playerId": winner, "phase": "podium"})

    site.do(win_and_tell)
    site.wait(500)
    for client in (ann, bob):
        assert {message["winner"] for message in client.send() if message["t"] == "over"} == {1}


def test_another_games_podium_is_not_flows_end(site):
    ann = Client(site, room="")
    site.do(hosting.carry_out, site.hub.main, {"game": "tanks"})
    [seat] = site.hub.main.seats
    site.do(seat.pad.send, "YOU", {"playerId": seat.id, "phase": "podium"})
    assert ann.send() == []
