"""The typical mistakes of a first controller. Each must get a reason that names the fix."""

import contextlib
import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from pentapad.testing import Server
from tests.rigs.talker import Talker
from tests.rigs.waiting import wait_for

GOOD = {"up": True, "down": False, "left": False, "right": False, "fire": False}
JOIN = ["REGISTER_USER", {"name": "Learner"}]

TOLD_TO_THE_SENDER = {
    "1 for true": ([JOIN, ["INPUT", GOOD | {"fire": 1}]], "`fire` is 1; it must be true or false"),
    "true in quotes": ([JOIN, ["INPUT", GOOD | {"up": "true"}]], "it must be true or false"),
    "only the button that changed": ([JOIN, ["INPUT", {"up": True}]], "needs all five"),
    "keys in capitals": ([JOIN, ["INPUT", {key.upper(): held for key, held in GOOD.items()}]], "in lower case"),
    "encoded twice": ([JOIN, ["INPUT", json.dumps(GOOD)]], "send the object itself"),
    "a list": ([JOIN, ["INPUT", list(GOOD.values())]], "must be one object"),
    "INPUT first": ([["INPUT", GOOD]], "Send that first"),
    "event in lower case": ([JOIN, ["input", GOOD]], "REGISTER_USER and INPUT"),
    "a bare name": ([["REGISTER_USER", "Learner"]], "it must be an object such as"),
    "username": ([["REGISTER_USER", {"username": "Learner"}]], "`name` is missing"),
    "a long name": ([["REGISTER_USER", {"name": "L" * 30}]], "too long. Use 1 to 20"),
}
LEFT_AS_A_HINT = {
    "an old client": ("/socket.io/?EIO=3&transport=websocket", [], "set the path to /socket.io/?EIO=4"),
    "no version": ("/socket.io/", [], "EIO=nothing"),
    "the namespace as the path": ("/controller/?EIO=4&transport=websocket", [], "Use /socket.io/"),
    "a plain WebSocket": ("/controller", [], "Use /line"),
    "a misspelt namespace": ("/socket.io/?EIO=4&transport=websocket", ["40/controllers,"], "Use /controller to play"),
    "no namespace": ("/socket.io/?EIO=4&transport=websocket", ["40", f"42{json.dumps(JOIN)}"], "Connect to /contr"),
}


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


@pytest.fixture
def workshop(server):
    with Talker(f"{server.url}/build/live") as workshop:
        workshop.wait_for("pads")
        yield workshop


@pytest.mark.parametrize("mistake", TOLD_TO_THE_SENDER)
def test_the_sender_and_the_workshop_get_the_reason(server, workshop, mistake):
    events, reason = TOLD_TO_THE_SENDER[mistake]
    wait_for(lambda: json.load(urlopen(f"{server.url}/healthz"))["players"] == 0)
    with Talker(f"{server.url}/socket.io/?EIO=4&transport=websocket") as learner:
        learner.say("40/controller,", *(f"42/controller,{json.dumps(event)}" for event in events))
        assert learner.wait_for(reason).split('"')[1] in ("INPUT_DROPPED", "REGISTER_REJECTED")
        workshop.wait_for(reason)


@pytest.mark.parametrize("mistake", LEFT_AS_A_HINT)
def test_a_client_that_cannot_be_told_leaves_a_hint(server, workshop, mistake):
    path, messages, hint = LEFT_AS_A_HINT[mistake]
    with Talker(server.url + path) as learner:
        learner.say(*messages)
        workshop.wait_for(hint)
        wait_for(lambda: hint in server.log)


def test_a_client_that_keeps_trying_is_one_line_in_the_log(server):
    for _ in range(5):
        with contextlib.suppress(HTTPError):
            urlopen(f"{server.url}/socket.io/?EIO=2&transport=polling")
    assert server.log.count("EIO=2") == 1
