"""A class's tournament, run from the host's page on a phone, against a tally that the test keeps for itself."""

import csv
import io
import random
from contextlib import ExitStack

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.renderer.helpers import expect, until
from tests.renderer.hosting import SMALL, agree, open_guest, open_host
from tests.rigs.tanks import GROUND, write_map

MOST_NAMED = 4  # of joint champions, on the TV
FORMULA = "=1+1"
NAMES = ["Zoë & Amélie", "李明", 'Bo, "the Bold"', FORMULA, "<b>Cy</b>", *(f"Pair {n}" for n in range(6, 25))]


def points_for(kills):
    """The manual's rule: 5, 3 and 2 for the first three places with a score, and 1 for playing."""
    ahead_of = {name: sum(other > own for other in kills.values()) for name, own in kills.items()}
    return {name: (5, 3, 2)[ahead_of[name]] if own and ahead_of[name] < 3 else 1 for name, own in kills.items()}


def table_for(rounds):
    totals = {name: sum(points.get(name, 0) for points in rounds) for name in set().union(*rounds)}
    return [
        [1 + sum(other > total for other in totals.values()), name, total, *(each.get(name, "") for each in rounds)]
        for name, total in totals.items()
    ]


class Class:
    """The pads, and a screen from which to read the game's own scoreboard."""

    def __init__(self, stack, server, page):
        self.server, self._page, self._random = server, page, random.Random(1)
        self.screen = stack.enter_context(Screen(server.url))
        self.pads = {name: stack.enter_context(Controller(name, server.url)) for name in NAMES}
        self.names = {pad.player_id: name for name, pad in self.pads.items()}

    def round_is(self, number, phase):
        news = self.screen.events("ROUND")[-1]
        return (news["number"], news["phase"]) == (number, phase)

    def scoreboard(self):
        return {self.names[row["playerId"]]: row["kills"] for row in self.screen.state["scoreboard"]}

    def fight_until(self, condition):
        def fight():
            self._random.choice(list(self.pads.values())).hold(
                self._random.choice(["up", "down", "left", "right"]), "fire"
            )
            return condition()

        for pad in self.pads.values():
            pad.hold("fire")
        until(self._page, fight, timeout=120)
        for pad in self.pads.values():
            pad.release()

    def play_round(self, number):
        """Returns the points that it should have earned."""
        until(self._page, lambda: self.round_is(number, "waiting"))
        self.fight_until(lambda: self.round_is(number, "podium"))
        before = self.screen.state
        until(self._page, lambda: self.screen.state is not before)
        return points_for(self.scoreboard())


def test_three_rounds_with_24_pads_a_break_and_a_restart(open_page, tmp_path):
    field = write_map(tmp_path / "field.json", [[GROUND] * 24] * 24)
    options = ("--rules", "party", "--round-seconds", "10", "--title", "Year 8 Cup", "--map", field)
    with ExitStack() as stack:
        server = stack.enter_context(Server(*options))
        host, tv = open_host(open_page, server, **SMALL), open_page(server.url)
        progress = host.locator("#progress")
        host.click("#practice")
        host.click("#holdPodium")  # so that no podium ends before a busy machine has read its scores
        expect(host.locator("#holdPodium")).to_have_text("Let podium go")
        host.select_option("#rounds", "3")
        host.click("summary")
        for name in set(server.host()["maps"]) - {server.host()["map"]}:
            host.locator("#line-up").get_by_label(name).uncheck()
        expect(progress).to_contain_text("Practice")

        # The wiring is tried out for a whole round, which must leave no trace.
        room = Class(stack, server, host)
        room.play_round(1)
        host.click("#scoring")
        expect(progress).to_have_text("Round 1 of 3 is next. Points count.")
        rounds = [room.play_round(1)]
        results = open_page(host.locator("#results").get_attribute("href"), **SMALL)
        expect(results.locator("#about")).to_contain_text("1 round so far")

        # The break. One pair goes home, and keeps its points; another gets a better name.
        room.pads.pop("Pair 24").close()
        until(host, lambda: "Pair 24" not in room.scoreboard())
        open_guest(host, "Pair 23")
        host.fill("#new-name", "Di & Ed")
        host.keyboard.press("Enter")
        expect(host.locator("#count")).to_have_text("24 guests, 23 here")
        expect(host.locator("#players li", has_text="Pair 24").locator(".points")).to_have_text(
            str(rounds[0]["Pair 24"])
        )
        assert room.round_is(1, "podium")
        assert room.screen.events("ROUND")[-1]["held"]
        host.click("#tabs >> text=Event")
        server.host(roundSeconds=600)  # the next round must still be on when the server stops
        host.click("#holdPodium")

        # The server stops in the middle of round 2, which is then played again from its start.
        until(host, lambda: room.round_is(2, "waiting"))
        room.fight_until(lambda: room.round_is(2, "playing"))
        server.stop()
        expect(host.locator("#problem")).to_contain_text("Cannot reach the server")
        server.start()
        expect(progress).to_have_text("Round 2 of 3 is next. Points count.")
        expect(host.locator("#count")).to_have_text("24 guests, 23 here")
        expect(host.locator("#problem")).to_be_hidden()
        server.host(roundSeconds=10, holdPodium=True)
        rounds.append(room.play_round(2))
        server.host(restart=True)  # the podium need not be waited out again
        rounds.append(room.play_round(3))
        server.host(holdPodium=False)
        expect(progress).to_have_text("Finished after 3 rounds.")

        assert [len(points) for points in rounds] == [24, 23, 23]
        assert max(max(points.values()) for points in rounds) == 5, "Nobody scored, so the tally proves little."
        table = [[place, name.replace("Pair 23", "Di & Ed"), *rest] for place, name, *rest in table_for(rounds)]
        with host.expect_download() as download:
            host.click("#csv")
        heading, *rows = csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig")))
        assert heading[:3] == ["place", "name", "points"]
        assert sorted(rows) == sorted([str(cell).replace(FORMULA, f"'{FORMULA}") for cell in row] for row in table)
        assert [int(row[0]) for row in rows] == sorted(row[0] for row in table)

        champions = [name for place, name, *_ in table if place == 1]
        expect(results.locator("#about")).to_contain_text("3 rounds")
        shown = results.evaluate("""Array.from(document.querySelectorAll("#table tbody tr"), (row) =>
          Array.from(row.querySelectorAll(".place, .name, td"), (cell) => cell.textContent))""")
        assert sorted(shown) == sorted([str(cell) or "–" for cell in row] for row in table)
        expect(tv.locator("#finale")).to_be_visible()
        crowned = tv.locator("#champions .name").all_text_contents()
        assert len(crowned) == min(len(champions), MOST_NAMED)
        assert set(crowned) <= set(champions)

        host.click("#tabs >> text=More")
        host.click("#forget-records")
        agree(host, "Forget the records?")
        expect(host.locator("#records")).to_have_text("There are none yet.")
        host.click("#tabs >> text=Event")
        host.click("#strike")
        agree(host, "Strike out round 3?")
        expect(results.locator("#table thead th")).to_have_count(4)
        totals = sorted((total for _, _, total, *_ in table_for(rounds[:2])), reverse=True)
        expect(results.locator("#table td.total")).to_have_text([str(total) for total in totals])
        assert "Traceback" not in server.log
