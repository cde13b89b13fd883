"""A Wi-Fi pad that reboots has forgotten its token, and its old connection still seems to be open."""

import asyncio

from pentapad.server.rooms.settings import Settings
from pentapad.server.web.transport.connection import SWEEP_MS
from tests.fuzz.memory_server import memory_server


def names_after(*queries, first_is_alive=False, rules="party"):
    """Each joins in turn, from one address. Gives the name that the last is told, and all who then have a seat."""

    async def visit():
        async with memory_server(Settings(rules=rules)) as server:
            pads = [await server.websocket(f"/line?{query}") for query in queries]
            for _ in range(3000 // SWEEP_MS):
                for pad in (pads[0], pads[-1]) if first_is_alive else pads[-1:]:
                    await pad.send(b"-----")
                await server.wait(SWEEP_MS)
            return pads[-1].texts()[-1].strip(), [seat.name for seat in server.hub.main.seats]

    return asyncio.run(visit())


def test_alone_at_its_address_it_is_the_same_player():
    assert names_after("name=Ann", "name=Ann") == ("JOINED Ann", ["Ann"])


def test_a_second_pad_with_the_name_of_one_that_is_alive_is_numbered():
    assert names_after("name=Ann", "name=Ann", first_is_alive=True) == ("JOINED Ann 2", ["Ann", "Ann 2"])


def test_at_a_shared_address_it_could_be_anyone():
    assert names_after("name=Ann", "name=Bob", "name=Ann") == ("JOINED Ann 2", ["Ann", "Bob", "Ann 2"])


def test_a_made_up_name_says_nothing_of_who_it_is():
    assert names_after(*["name=Pico&madeUpName=true"] * 2) == ("JOINED Pico 2", ["Pico", "Pico 2"])


def test_classic_rules_know_nobody_by_name():
    assert names_after("name=Ann", "name=Ann", rules="classic") == ("JOINED Ann 2", ["Ann", "Ann 2"])
