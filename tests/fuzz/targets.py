"""Each target, with the good inputs from which fuzzing starts."""

from pathlib import Path

from . import parser_targets, server_targets

_INPUT = b'{"up":true,"down":false,"left":false,"right":false,"fire":true}'
_PAD = [
    b"40/controller,",
    b'42/controller,1["REGISTER_USER",{"name":"Ann","skin":"https://example.test/a.png"}]',
    b'42/controller,["INPUT",%b]' % _INPUT,
    b'42/controller,2["PING"]',
]
_SWITCHES = [
    b"40/controller,",
    b'42/controller,["REGISTER_USER",{"name":"Cy","switches":1}]',
    b'42/controller,["SWITCHES",{"count":2,"paceMs":300,"autoFire":true}]',
    b'42/controller,["INPUT",%b]' % _INPUT,
    b'42/controller,["VOTE",{"button":"left"}]',
]
_RETURN = [b"40/controller,{}", b'42/controller,["REGISTER_USER",{"name":"Ben","resumeToken":"$TOKEN"}]']
_SCREEN = [b"40/renderer,", b'42/renderer,7["INPUT",1]', b"41/renderer,", b"40", b'42["REGISTER_USER"]', b"3", b"1"]
_LINES = [b"PENTAPAD 1 Ann", b"U---F", b"1,0,0,0,1", b"0 1 1 1 1", _INPUT, b"-----"]
_QUERY = b"qname=Ben&token=$TOKEN&switches=1&room="
_MAKER = [b'{"type":"createSession","name":"Ann"}', b'{"type":"move","dir":"up"}', b'{"type":"ping","t":1}']
_JOINER = [b'{"type":"joinSession","code":"$CODE","name":"Ben"}', b'{"type":"fire"}']
_POINTER = [
    b'{"t":"dir","cell":[2,5],"dir":"e","on":true}',
    b'{"t":"para","cell":[3,6]}',
    *(b'{"t":"%b","cell":[3,5]}' % order for order in (b"clear", b"build", b"build_base", b"moat")),
    b'{"t":"addbot"}',
    b'{"t":"ping"}',
]
_NAMED_GAME = b'{"t":"join","game":"friday","grid":"square","name":"Ann","token":"$TOKEN"}'
_TVS_ROOM = b'{"t":"join","room":"","name":"Ben"}'
_ORDERS = [
    b'{"game":"maze","rules":"party","teams":"two","bots":2,"skill":"hard"}',
    b'{"locked":true,"paused":false,"voting":true,"game":"tanks","map":"courtyard"}',
    b'{"restart":true}',
    b'{"rename":"$ID","name":"Cy"}',
    b'{"remove":"$ID"}',
]
_EVENT = [
    b'a{"rules":"party","roundSeconds":10,"rounds":2,"holdPodium":true,"gamesIn":["tanks"],"mapsIn":["glacier"]}',
    b'a{"stage":"practice"}',
    b'a{"stage":"scoring"}',
    b"p",
    b"p",
    b"r",
    b'a{"switchesFor":"$ID","count":1,"paceMs":500,"autoFire":true}',
    b'a{"assign":"$ID","team":1}',
    b'a{"merge":"$ID","into":"$FIRST"}',
    b'a{"strike":1}',
    b'a{"stage":"finished"}',
    b'a{"newEvent":true}',
]
_DOORS = [
    b"b{}",
    b'a{"closeRoom":"$CODE"}',
    b'a{"privateRooms":false}',
    b'a{"keepOut":"$ID"}',
    b'a{"letIn":"this computer"}',
    b'a{"forgetRecords":true}',
    b'a{"newInvite":true}',
]


def _by(guest, messages):
    return [guest + message for message in messages]


def _scripts(*scripts):
    return [bytes([game]) + b"\n".join(steps) for game in range(len(server_targets.GAMES)) for steps in scripts]


TARGETS = {
    "serial": (parser_targets.serial_lines, [b"\r\n".join(_LINES) + b"\n", b"11111\n01111\n"]),
    "settings": (
        parser_targets.settings,
        [
            (Path(__file__).parents[1] / "pentapad/samples/settings-0.1.toml").read_bytes(),
            b'[play]\nevent = "7B"\nround-seconds = 90\nno-voting = true\nmap = ["glacier", "harbour"]\n',
            b'# dotted\ngpio.pull = "up"\nnames = {a = "b"}\nserver = "http://[::1]:3000/pad?room=FL1234"\n',
            b"[gpio]\r\n# inline\r\nbox = [{up = 4, down = 5, left = 6, right = 7, fire = 8}]\r\n",
        ],
    ),
    "maps": (parser_targets.maps, [b'{"width": 4, "height": 3, "tiles": [[0, 0, 1, 2], [0, 5, 3, 4], [1, 1, 0, 0]]}']),
    "socket.io": (
        server_targets.socket_io,
        _scripts(
            [*_by(b"a", _PAD), b"tt", *_by(b"b", _RETURN), b"x", *_by(b"a", _RETURN)],
            [b"c" + b"\x1e".join(_PAD), b"t", b"qkind=gamepad&room=", *_by(b"b", _SCREEN), b"c41/controller,"],
            [*_by(b"a", _SWITCHES), b"tttttt", *_by(b"a", _SWITCHES[2:])],
        ),
    ),
    "ws": (
        server_targets.maze_socket,
        _scripts(
            [*_by(b"a", _MAKER), *_by(b"b", _JOINER), b"tttt", b"x"],
            [*_by(b"a", [_NAMED_GAME, *_POINTER]), b"tttttt", *_by(b"b", [_NAMED_GAME, _TVS_ROOM, *_POINTER]), b"x"],
        ),
    ),
    "line": (server_targets.line_socket, _scripts([*_by(b"a", _LINES), b"ttt", _QUERY, *_by(b"B", _LINES[:2]), b"x"])),
    "host": (
        server_targets.host_api,
        _scripts([b"a{}", b'b{"game":"tanks"}', b'c{"maxPlayers":4}', *_by(b"a", _ORDERS), b"tt"], _EVENT, _DOORS),
    ),
}
