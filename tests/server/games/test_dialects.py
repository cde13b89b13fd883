"""A game's own protocols, on plain WebSockets, Socket.IO namespaces and HTTP."""

import json

import aiohttp
import pytest

from pentapad.server.games.discover import edition_of
from pentapad.server.reloading import reload
from tests.rigs.own_games import place_of, write_game

RULES = """
    def command(self, player, message):
        self.taps[player] += message["add"]
        self.events.append(Event("ADDED", {"now": self.taps[player]}, to=player))

    def view(self, viewer):
        return {"for": viewer, "taps": dict(self.taps), "fog": self.setup.options["fog"]}
"""
PROTOCOLS = """
    import json

    class Named(Observer):
        def __init__(self, name):
            self.name, self.heard = name, []
        def joined(self, player, is_returning):
            self.heard.append("back" if is_returning else "new")
        def left(self, player):
            self.heard.append("left")
        def happened(self, name, data):
            self.heard.append(name)

    def room_called(visitor, name):
        for room in visitor.rooms():
            if room.observers[0].name == name:
                return room
        room = visitor.create(fog=True)
        room.observers.append(Named(name))
        return room

    class Text(Session):
        def __init__(self, client):
            self.client = client
        def receive(self, data):
            message, client = json.loads(data), self.client
            match message["t"]:
                case "join":
                    self.room = room_called(client, message["game"])
                    client.send(as_text(list(client.join(self.room, "Al", may_return=True, token=message["token"]))))
                case "watch":
                    client.watch(room_called(client, message["game"]), lambda view: client.send(as_text(view)))
                case "add":
                    client.command(message)
                case "bot":
                    self.room.add_bot()
                case "heard":
                    client.send(as_text(self.room.observers[0].heard))
        def tell(self, name, data):
            if name == "ADDED":
                self.client.send(as_text(data))

    class Binary(Session):
        def __init__(self, client):
            if client.query.get("secret") != client.options["secret"]:
                raise Refused("bad_secret", "That is not the secret.")
            self.client, room = client, client.find("")
            player = client.join(room, "Guest").player
            client.watch(room, lambda view: client.send(bytearray([0xFF, view["taps"][player]])))
        def receive(self, data):
            self.client.press(Buttons(fire=data == b"\\x01"))

    def gate(visitor):
        return 404 if visitor.path != "/lobby/one" else 403 if visitor.origin == "http://other.test" else None

    class Channel(Session):
        everyone = []
        def __init__(self, client):
            self.client, self.room = client, client.find(client.query.get("room", ""))
            self.everyone.append(client)
            client.send(("hello", {"on": client.path, "from": client.address}))
        def receive(self, data):
            event, message = data
            if event == "i":
                self.client.join(self.room, message["name"])
                return {"time": self.client.epoch_ms(), "paused": self.room.is_paused}
            for client in self.everyone:
                client.send(("!",))
        def close(self):
            self.everyone.remove(self.client)

    def about(visitor, body):
        return Answer(201, {"got": body, "url": visitor.server_url}, {"Access-Control-Allow-Origin": visitor.origin})
"""
KIND = """
    views_differ=True,
    options=[Option("fog", False, ""), Option("secret", "open", "", variable="MY_SECRET")],
    dialects=[
        Dialect("/ws", Text, claims=lambda first: first[:5] == '{"t":'),
        Dialect("/lobby/*", Binary, gate=gate),
        Dialect("/floor*", Channel, on_socket_io=True),
    ],
    routes=[Route("POST", "/api/mine", about), Route("OPTIONS", "/api/mine", lambda visitor, body: (204, None))],
"""


@pytest.fixture
def game(folder):
    return write_game(folder, RULES, bot="", more=PROTOCOLS, kind=KIND)


@pytest.fixture
def site(game, serve):
    return serve("--game", game)


def ask(socket, t=None, **fields):
    return [json.loads(text) for text in socket.send(*[json.dumps({"t": t, **fields})] * bool(t))]


def join(site, game="a", token=None):
    socket = site.socket("/ws")
    [[socket.id, socket.token]] = ask(socket, "join", game=game, token=token)
    return socket


def test_a_game_shares_ws_with_the_maze(site):
    maze, mine = site.socket("/ws"), site.socket("/ws")
    assert json.loads(maze.send('{"type": "createSession"}')[0])["type"] == "sessionCreated"
    assert mine.send("nobody claims this", b"\xff") == []
    assert len(ask(mine, "join", game="a", token=None)) == 1
    assert maze.send('{"t": "add", "add": 1}') == []
    assert ask(mine, "add", add=2) == [{"now": 2}]


def test_ws_path_moves_every_game_that_is_on_ws(game, serve, monkeypatch):
    monkeypatch.setenv("WS_PATH", "/play")
    site = serve("--game", game)
    assert ask(site.socket("/play"), "join", game="a", token=None)
    assert site.fetch("/ws").status == 404


def test_a_token_regains_a_seat_and_an_unknown_one_joins_afresh(site):
    first = join(site)
    ask(first, "add", add=5)
    first.close()
    site.until(lambda: not any(len(room.seats) for room in site.hub))
    site.wait(100_000)

    second = join(site, token=first.token)
    assert (second.id, ask(second, "add", add=1)) == (first.id, [{"now": 6}])
    third = join(site, token=second.token)
    assert (third.id, ask(second), second.closing[0]) == (first.id, [], 1000)
    assert ask(third, "heard") == [["new", "ADDED", "left", "back", "ADDED", "left", "back"]]
    assert ask(join(site, token="unknown"), "add", add=1) == [{"now": 1}]


def test_a_room_that_a_game_made_closes_when_it_has_been_empty_for_two_minutes(site):
    join(site).close()
    site.until(lambda: not any(len(room.seats) for room in site.hub))
    assert len(site.hub.directory.rooms) == 1
    site.wait(121_000)
    assert not site.hub.directory.rooms


def test_a_player_watches_their_own_view_and_anyone_else_the_tvs(site):
    player, onlooker, elsewhere = join(site), site.socket("/ws"), join(site, "b")
    for socket in (player, onlooker, elsewhere):
        ask(socket, "watch", game="a")
    site.wait(50)
    views = [ask(socket)[-1] for socket in (player, onlooker, elsewhere)]
    assert [(view["for"], view["fog"]) for view in views] == [(player.id, True), (None, True), (None, True)]


def test_a_game_adds_bots_to_its_own_room(site):
    player = join(site)
    for _ in range(2):
        ask(player, "bot")
    ask(player, "watch", game="a")
    site.wait(300)
    assert len(ask(player)[-1]["taps"]) == 3


def test_a_refusal_that_the_game_does_not_answer_closes_the_socket_with_its_words(site):
    stranger = site.socket("/ws")
    ask(stranger, "add", add=1)
    assert stranger.closing == (1000, "Create or join a room first.")


def test_binary_frames_go_both_ways_beside_a_pad(game, serve, monkeypatch):
    monkeypatch.setenv("MY_SECRET", "sesame")
    site = serve("--game", game)
    tv, _, mouse = site.screen(), site.pad("Ann"), site.socket("/lobby/one?secret=sesame")
    mouse.send(b"\x01", b"\x00", b"\x01")
    site.wait(50)
    assert mouse.send()[-1] == b"\xff\x02"
    assert [player["name"] for player in tv.all("ROSTER")[-1]["players"]] == ["Ann", "Guest"]

    site.host(game="tanks")
    mouse.send(b"\x00", b"\x01")
    site.wait(50)
    assert mouse.send() == []
    assert not any(any(seat.buttons) for seat in site.hub.main.seats)


def test_a_game_turns_a_socket_away_before_it_opens_or_after(site):
    for path, origin, status in [("/lobby/two", None, 404), ("/lobby/one", "http://other.test", 403)]:
        with pytest.raises(aiohttp.WSServerHandshakeError) as raised:
            site.socket(path, origin=origin)
        assert raised.value.status == status
    socket = site.socket("/lobby/one?secret=guess")
    assert (socket.send(), socket.closing) == ([], (1008, "bad_secret"))


def test_namespaces_greet_acknowledge_and_relay(site):
    tv, first, second = site.screen(), site.socket_io("/floor1"), site.socket_io("/floor2")
    assert first.answer.startswith("40/floor1,")
    assert first.emit("i", {"name": "Ann"}) == [{"time": site.time, "paused": False}]
    first.emit("shout")
    assert second.events() == [["hello", {"on": "/floor2", "from": "this computer"}], ["!"]]
    site.wait(50)
    first.send("41/floor1,")
    site.wait(50)
    assert [[player["name"] for player in roster["players"]] for roster in tv.all("ROSTER")][-2:] == [["Ann"], []]


def test_a_namespace_may_refuse_and_others_stay_unknown(site):
    assert "unknown_room" in site.socket_io("/floor1", query="room=BB0000").answer
    assert "Invalid namespace" in site.socket_io("/cellar").answer


def test_a_route_answers_with_its_own_status_and_headers(site):
    response = site.fetch("/api/mine", "POST", json={"a": 1}, headers={"Origin": "http://page.test"})
    assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (201, "http://page.test")
    assert json.loads(response.content_bytes) == {"got": {"a": 1}, "url": str(site.http.make_url(""))}
    assert [site.fetch("/api/mine", method).status for method in ("OPTIONS", "GET")] == [204, 405]
    assert site.fetch("/api/mine", "POST", data="[").status == 400


def test_an_edit_closes_the_connections_that_speak_the_old_code(site, game):
    player, onlooker = join(site), site.socket_io("/floor1")
    write_game(game, RULES, more=PROTOCOLS.replace("room.observers[0].name ==", "room.observers and"), kind=KIND)
    site.do(reload, site.hub, "mine", game, edition_of(game))
    onlooker.emit("shout")
    assert (ask(player), player.closing[0], bool(onlooker.closing)) == ([], 1012, True)
    assert ask(join(site), "heard") == [["new"]]


def session(body):
    return f"class Mine(Session):\n    def __init__(self, client):\n        self.client = client\n    {body}"


def receiving(line):
    return session(f"def receive(self, data):\n        {line}  # here")


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (receiving("1 / 0"), "ZeroDivisionError"),
        (receiving("self.client.send({'a': 1})"), "send(as_text(message))"),
        (receiving("self.client.join('room', 'Ann')"), "AssertionError"),
        (session("def receive(self): ...  # here"), "def receive(self, data)"),
        ("def Mine(client): ...  # here", "Return the session"),
    ],
)
def test_a_bug_in_a_session_closes_only_that_connection(folder, serve, caplog, more, words):
    site = serve("--game", write_game(folder, more=more, kind="dialects=[Dialect('/mine', Mine)]"))
    tv, ann = site.screen(), site.pad("Ann")
    for _ in range(2):
        socket = site.socket("/mine")
        socket.send("hello")
        assert socket.closing
    assert caplog.text.count("A bug in") == caplog.text.count(place_of(folder)) == 1
    assert words in caplog.text
    ann.hold("fire")
    site.wait(50)
    assert tv.all("VIEW")[-1]["taps"] == {ann.id: 1}


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (session("def receive(self, data): return {1}  # here"), "What receive() returned is a set"),
        (receiving("self.client.send('hello')"), "in brackets"),
    ],
)
def test_what_socket_io_cannot_carry_is_the_games_bug(folder, serve, caplog, more, words):
    write_game(folder, more=more, kind="dialects=[Dialect('/mine', Mine, on_socket_io=True)]")
    serve("--game", folder).socket_io("/mine").emit("hello")
    assert place_of(folder) in caplog.text
    assert words in caplog.text


def test_a_bug_in_claims_leaves_ws_to_the_other_games(folder, serve, caplog):
    more = f"{session('pass')}\ndef claims(first): return first['t']  # here"
    write_game(folder, more=more, kind="dialects=[Dialect('/ws', Mine, claims)]")
    site = serve("--game", folder, "--game", write_game(folder.with_name("other"), RULES, more=PROTOCOLS, kind=KIND))
    assert ask(join(site), "add", add=1) == [{"now": 1}]
    assert place_of(folder) in caplog.text


@pytest.mark.parametrize("answer", ["{'ok': True}", "200, {1}", "'200', {}", "200, {}, {'A': 'b\\nc'}", "1 / 0"])
def test_a_bug_in_a_route_is_named_and_answered_with_500(folder, serve, caplog, answer):
    more = f"def mine(visitor, body): return {answer}  # here"
    site = serve("--game", write_game(folder, more=more, kind="routes=[Route('GET', '/api/mine', mine)]"))
    response = site.fetch("/api/mine")
    assert (response.status, json.loads(response.content_bytes)["code"]) == (500, "game_fault")
    assert place_of(folder) in caplog.text


def test_a_bug_in_an_observer_is_named_once_and_the_round_goes_on(game, serve, caplog):
    write_game(game, RULES, more=f"{PROTOCOLS}\n    Named.beat = lambda self: 1 / 0  # here", kind=KIND)
    site = serve("--game", game)
    player = join(site)
    ask(player, "add", add=1)
    site.wait(2000)
    assert ask(player, "add", add=1) == [{"now": 2}]
    assert caplog.text.count("A bug in") == caplog.text.count(place_of(game)) == 1
