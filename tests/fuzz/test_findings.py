"""What fuzzing has found, cut down to the least that shows it."""

import pytest

from tests.fuzz.server_targets import socket_io


@pytest.mark.parametrize("namespace", [b"/controller,", b"/renderer,"])
@pytest.mark.parametrize("event", [b'["*"]', b'["*",{}]'])
def test_an_event_named_like_the_catch_all_handler_raises_nothing(namespace, event):
    socket_io(b"\0a40%b\na42%b%b" % (namespace, namespace, event))
