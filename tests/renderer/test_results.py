"""The results page. test_whole_event.py has it follow a real event."""

import json
from urllib.request import urlopen

import pytest

from pentapad.testing import Server
from tests.renderer.helpers import expect, until
from tests.renderer.hosting import SMALL

A4_WIDTH_IN_MARGINS = 680  # px
ROWS = """(table) => Array.from(table.tBodies[0].rows, (row) =>
  Array.from(row.querySelectorAll(".name, td"), (cell) => cell.textContent))"""


def made_up(names, rounds, stage="scoring"):
    """Everyone misses the round with their own number, and earns a point in each of the others."""
    played = [
        {"number": number, "game": "tanks", "title": "Tanks", "map": "courtyard"}
        | {"points": {f"p{at}": 1 for at in range(len(names)) if at != number}}
        for number in range(1, rounds + 1)
    ]
    table = [
        {"place": at + 1, "playerId": f"p{at}", "name": name, "look": at, "points": rounds - (0 < at <= rounds)}
        for at, name in enumerate(names)
    ]
    return {"name": "cup", "stage": stage, "startedAt": 1_800_000_000, "rounds": played, "table": table}


@pytest.fixture
def told(server, open_page):
    """The real page, with results that would take hours to play. It shows later changes to them too."""

    def told(results, **options):
        page = open_page("about:blank", **options)
        page.route("**/api/results", lambda route: route.fulfill(json=results))
        page.goto(f"{server.url}/results")
        expect(page.locator("#results")).to_be_visible()
        return page

    return told


def test_names_and_titles_are_only_text_and_a_shared_first_place_names_both(told):
    names = ["<img src=x>", "</td><td>9", "שרה"]
    results = made_up(names, 2, "finished") | {"title": "<h1>Cup</h1>"}
    results["table"][1]["place"] = 1
    page = told(results)
    expect(page.locator("#title")).to_have_text("<h1>Cup</h1>")
    expect(page.locator("#verdict")).to_have_text("Champions: <img src=x>, </td><td>9")
    expected = [[names[0], "2", "1", "1"], [names[1], "1", "–", "1"], [names[2], "1", "1", "–"]]
    assert page.locator("#table table").evaluate(ROWS) == expected


def test_on_a_small_phone_the_names_stay_in_sight_and_an_update_keeps_the_place(told):
    results = made_up(["W" * 20, *(f"Pair {number}" for number in range(40))], 30)
    page = told(results, **SMALL)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    total = page.locator("#table td.total").first.bounding_box()
    assert total["x"] + total["width"] <= 320
    page.evaluate("table.scrollLeft = 400; scrollTo(0, 500)")
    results |= made_up([row["name"] for row in results["table"]], 31)
    expect(page.locator("#about")).to_contain_text("31 rounds so far")
    assert page.evaluate("[table.scrollLeft, scrollY]") == [400, 500]
    assert page.locator("#table tbody .name").first.bounding_box()["x"] > 0


def test_on_paper_every_round_fits_across_the_page_in_black_on_white(told):
    page = told(made_up(["W" * 20, *(f"Pair {number}" for number in range(60))], 104))
    on_screen = page.locator("#table table").evaluate(ROWS)
    assert page.pdf().startswith(b"%PDF")
    page.set_viewport_size({"width": A4_WIDTH_IN_MARGINS, "height": 900})
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == A4_WIDTH_IN_MARGINS
    tables = [table.evaluate(ROWS) for table in page.locator("table:visible").all()]
    assert all([row[:2] for row in table] == [row[:2] for row in on_screen] for table in tables)
    for at, row in enumerate(on_screen):
        assert [cell for table in tables for cell in table[at][2:]] == row[2:]
    expect(page.locator("#paper td.total").first).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("#actions")).to_be_hidden()


def test_it_needs_the_invitation_and_passes_it_on_to_the_logo_and_the_csv(open_page, tmp_path):
    logo = tmp_path / "logo.svg"
    logo.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="30"/></svg>')
    with Server("--invite-only", "--title", "Year 8 Cup", "--logo", logo) as server:
        stranger = open_page(f"{server.url}/results")
        expect(stranger.locator("#problem")).to_contain_text("invitation")
        expect(stranger.locator("#results")).to_be_hidden()

        query = server.host()["joinUrl"].partition("?")[2]
        page = open_page(f"{server.url}/results?{query}")
        expect(page.locator("#title")).to_have_text("Year 8 Cup")
        until(page, "logo.naturalWidth > 0")
        with page.expect_download() as download:
            page.click("#csv")
        assert download.value.suggested_filename == "results-Year-8-Cup.csv"

        code = json.load(urlopen(f"{server.url}/api/rooms?{query}", b"{}"))["code"]
        private = open_page(f"{server.url}/results?{query}&room={code}")
        expect(private.locator("#about")).to_contain_text(f"Room {code}")
        assert f"room={code}" in private.locator("#csv").get_attribute("href")
        server.host(closeRoom=code)
        expect(private.locator("#problem")).to_contain_text(f"no room {code}")


def test_it_says_when_the_server_is_away_and_comes_back(server, open_page):
    page = open_page(f"{server.url}/results")
    expect(page.locator("#verdict")).to_have_text("Nobody has points yet.")
    server.stop()
    expect(page.locator("#problem")).to_contain_text("Cannot reach the server")
    server.start()
    expect(page.locator("#problem")).to_be_hidden()
