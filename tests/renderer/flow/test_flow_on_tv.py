"""Flow's drawing, given views by the real rules."""

import pytest
from playwright.sync_api import expect

from pentapad import Buttons
from pentapad.games.flow.grid import GRIDS
from tests.renderer.flow.staging import BLUE, YELLOW, Staged, colours_at, words_on
from tests.renderer.helpers import until
from tests.renderer.test_scripts import run_module

WHITE = "#ffffff"


def shows(staged, wanted, unwanted=()):
    staged.show()
    until(staged.page, lambda: set(wanted) <= (words := words_on(staged.page)) and not words & set(unwanted))


def home_of(staged, player):
    return staged.game.nation_of(player).home


def look_at(staged, cell, reach=0.3):
    return colours_at(staged.page, "arena", staged.game.grid.name, cell % 20, cell // 20, reach)


@pytest.mark.parametrize("name", GRIDS)
def test_the_drawing_and_the_rules_agree_on_every_neighbour_turned_or_not(name):
    grid = GRIDS[name]
    for neighbours, strays, missed in run_module(f"""
      import {{Grid, along, distance}} from "./games/flow/grid.js";
      const shape = {{grid: "{name}", width: 20, height: 15, directions: {list(grid.directions)}}};
      console.log(JSON.stringify([false, true].map((isTurned) => {{
        const grid = new Grid(shape, isTurned), {{middles, steps}} = grid;
        const strays = grid.cells.filter((cell) => grid.neighbours[cell].some(
          (next, way) => next >= 0 && distance(along(middles[cell], steps[way], 1), middles[next]) > 1e-9));
        const missed = grid.cells.filter((cell) => steps.some(
          (step) => grid.cellAt(along(middles[cell], step, 0.49)) !== cell));
        return [grid.neighbours, strays, missed];
      }})));
    """):
        assert neighbours == [[-1 if cell is None else cell for cell in each] for each in grid.neighbours]
        assert strays == missed == []


def test_each_change_is_noticed_but_not_what_only_comes_into_sight():
    kinds = run_module("""
      import {changesBetween} from "./games/flow/changes.js";
      const before = {land: "..BB.....B..B", owners: "0220211111?1?", sites: [], shields: [9]};
      const after = {land: "..BB.h.b~Bh.B", owners: "11130111012?2", sites: [6, 0.5], shields: [3]};
      console.log(JSON.stringify(changesBetween(before, after).map(({kind}) => kind)));
    """)
    assert kinds == ["claim", "capture", "conquest", "home", "ruin", "hill", "site", "base", "moat", "unshield"]


def test_a_newcomer_is_taught_until_their_troops_move_and_the_ring_is_labelled(open_page, url):
    staged = Staged(open_page, url, ["Ann"])
    game, home = staged.game, home_of(staged, "p0")
    shows(staged, ["Ann", "Hold FIRE and move"])
    staged.tap("p0", up=True)
    shows(staged, ["Go back to your base"], ["Hold FIRE and move"])
    staged.tap("p0", down=True)
    game.press("p0", Buttons(fire=True))
    shows(staged, ["Keep holding, and move"])

    staged.tap("p0", fire=True, right=True)
    game.advance(3000)
    shows(staged, ["Ann"], ["Hold FIRE and move", "Keep holding, and move", "Go back to your base"])
    until(staged.page, lambda: look_at(staged, home + 1)[YELLOW] > 80)
    staged.tap("p0", fire=True)
    shows(staged, ["Ann", "↑ Hill", "↓ Moat", "← Base", "Drop →", "FIRE: clear"])
    game.advance(1600)
    shows(staged, ["Ann"], ["↑ Hill"])


@pytest.mark.parametrize("grid", GRIDS)
def test_nations_differ_without_colour_and_streams_move_unless_motion_is_reduced(open_page, url, grid):
    staged = Staged(open_page, url, ["Ann", "Bob"], grid=grid, motion="reduce")
    page, view = staged.page, staged.game.view(None)
    # Eight nations of one colour, each with a row to itself; and a stream that runs east into a fight.
    owners = "".join(str(row) * 20 for row in range(1, 9)).ljust(300, "0")
    board = view["board"] | {"land": "." * 300, "owners": owners, "troops": [0] * 300, "shields": []}
    board |= {"streams": [2, 1 << GRIDS[grid].directions.index("e")], "fights": [250, 1]}
    nations = [{"id": id, "look": 1, "worth": 1, "alive": True, "bot": False} for id in range(1, 9)]
    staged.show(board=board, nations=nations, cursors=[])
    until(page, lambda: page.evaluate("!arena.hidden && arena.width > 800") and look_at(staged, 250)[WHITE] > 100)

    patterns = page.evaluate(
        """([top, step, shift]) => [0, 1, 2, 3, 4, 5, 6, 7].map((row) => {
          const scale = arena.width / 20.6, [x, y] = [10.8 + (row % 2) * shift, top + row * step];
          const {data} = arena.getContext("2d").getImageData((x - 0.3) * scale, (y - 0.3) * scale, 24, 24);
          return Array.from(data.filter((_, at) => at % 4 === 1));
        })""",
        [0.877, 0.866, 0.5] if grid == "hex" else [0.8, 1, 0],
    )
    for at, one in enumerate(patterns):
        for other in patterns[:at]:
            assert sum(abs(a - b) > 15 for a, b in zip(one, other, strict=True)) > 0.15 * len(one)

    resting = look_at(staged, 2, 0.5)
    words_on(page)
    assert look_at(staged, 2, 0.5) == resting != look_at(staged, 5, 0.5)
    page.emulate_media(reduced_motion="no-preference")
    until(page, lambda: look_at(staged, 2, 0.5) != resting)


def test_the_scoreboard_the_feed_and_the_winner(open_page, url):
    staged = Staged(open_page, url, ["Ann", "<b>Bob</b>"], party=False)
    page, game = staged.page, staged.game
    shows(staged, ["Ann", "<b>Bob</b>"])
    assert look_at(staged, home_of(staged, "p0"))[YELLOW] > 50 < look_at(staged, home_of(staged, "p1"))[BLUE]
    game.advance(61_000)  # the shields fall
    beside_ann = home_of(staged, "p0") + 1
    game.board.hand_over(beside_ann, 2, 900)
    game.command("p1", {"t": "dir", "cell": [beside_ann % 20, beside_ann // 20], "dir": "w", "on": True})
    staged.show()
    game.advance(300)
    staged.show()
    expect(page.locator("#banner")).to_contain_text("<b>Bob</b> wins!")
    expect(page.locator("#banner")).to_contain_text("New board in 10")
    expect(page.locator("#scores li.out")).to_contain_text("Ann")
    expect(page.locator("#scores li.leader")).to_contain_text("<b>Bob</b>")
    expect(page.locator("#feed")).to_contain_text("took a base from")
    expect(page.locator("#feed")).to_contain_text("has fallen")


def test_in_a_crowd_of_128_names_take_turns_and_a_tap_brings_up_your_own(open_page, url):
    names = [f"N{number}" for number in range(128)]
    staged = Staged(open_page, url, names)
    cursors = [[f"p{number}", 20 + 2 * number, 1 + number % 8, 2 * (number == 100)] for number in range(128)]
    staged.show(cursors=cursors)
    first = until(staged.page, lambda: words_on(staged.page) & set(names))
    later = until(staged.page, lambda: (words := words_on(staged.page) & set(names)) != first and words)
    assert first & later == {"N100"}
    assert 6 < len(first) <= 13
