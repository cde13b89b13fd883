"""The pages' files themselves, and the pure parts of their scripts."""

import json
import re
import subprocess

from tests.rigs.needs import ROOT, need_node

RENDERER = ROOT / "renderer"


def run_module(source, *arguments):
    command = [need_node(), "--input-type=module", "--eval", source, *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_every_served_script_parses_as_es2017():
    scripts = sorted([*RENDERER.rglob("*.js"), *(ROOT / "games").rglob("*.js")])
    source = """
      import {parse} from "acorn";
      import {readFileSync} from "node:fs";
      const faults = process.argv.slice(1).map((path) => {
        try { parse(readFileSync(path, "utf8"), {ecmaVersion: 2017, sourceType: "module"}); return null; }
        catch (error) { return `${path}: ${error.message}`; }
      });
      console.log(JSON.stringify(faults));
    """
    assert {RENDERER / "tv" / "main.js", ROOT / "games" / "tanks" / "index.js"} < set(scripts)
    assert run_module(source, *scripts) == [None] * len(scripts)


def test_the_style_sheets_use_nothing_that_an_old_tv_or_phone_would_drop():
    too_new = re.compile(r"\b(?:min|max|clamp)\(|(?<![\w-])(?:gap|inset|aspect-ratio):|:(?:is|has|where)\(|\d[dsl]vh")
    for page in ("shared", "tv", "pad", "host", "results"):
        for sheet in (RENDERER / page).glob("*.css"):
            rules = re.sub(r"/\*.*?\*/", "", sheet.read_text("utf-8"), flags=re.DOTALL)
            assert too_new.findall(rules) == [], sheet


def test_our_drawings_and_pages_import_only_what_any_games_may():
    def imported(is_page):
        scripts = [path for path in (ROOT / "games").rglob("*.js") if path.name.startswith("pointer") == is_page]
        sources = "".join(path.read_text("utf-8") for path in scripts)
        return set(re.findall(r'^(?:import|}) .*"\.\./(.*)\.js";$', sources, re.MULTILINE))

    for_drawings = {"shared/looks", "tv/canvas", "tv/labels", "tv/particles", "tv/sound"}
    for_pages = re.findall(r"`\.\./(shared/\w+)\.js`", (ROOT / "docs/reference/dialects.md").read_text("utf-8"))
    assert imported(is_page=False) == for_drawings
    assert imported(is_page=True) <= {*for_drawings, *for_pages}


def test_pages_load_only_their_own_files_by_relative_addresses():
    for page in RENDERER.glob("*/index.html"):
        for address in re.findall(r'<(?:script|link|img)\b[^>]*\b(?:src|href)="([^"]*)"', page.read_text("utf-8")):
            assert address.startswith("data:") or (RENDERER / address.removeprefix("static/")).is_file(), address


def test_128_looks_differ_and_among_32_none_rests_on_red_against_green():
    looks = run_module("""
      import {lookOf} from "./renderer/shared/looks.js";
      console.log(JSON.stringify(Array.from({length: 128}, (_, look) => lookOf({look}))));
    """)
    assert len({(look["colour"], look["marking"]) for look in looks}) == 128
    assert len({look["marking"] for look in looks[:16]}) == 16

    def without_red_against_green(look):
        red, green, blue = bytes.fromhex(look["colour"][1:])
        return 0.3 * red + 0.7 * green, blue

    for one, other in zip(looks[:16], looks[16:32], strict=True):
        pairs = zip(without_red_against_green(one), without_red_against_green(other), strict=True)
        assert max(abs(a - b) for a, b in pairs) > 50, (one["words"], other["words"])


def test_32_looks_differ_even_in_one_team():
    words = run_module("""
      import {lookOf} from "./renderer/shared/looks.js";
      console.log(JSON.stringify(Array.from({length: 32}, (_, look) => lookOf({look, team: 1}).words)));
    """)
    assert len(set(words)) == 32
    assert all("blue" in look for look in words)


def test_motion_is_carried_forward_but_never_into_a_wall_or_for_long():
    free, walled, sliding, parked, leads = run_module("""
      import {Lead, tankAfter} from "./games/tanks/motion.js";
      const map = {width: 6, height: 6, tiles: Array(6).fill([0, 0, 0, 0, 2, 0])};
      const after = (fields) => {
        const {x, y} = tankAfter(Object.assign({x: 1, y: 1, direction: "right", isMoving: true}, fields), 0.125, map);
        return [x, y];
      };
      const lead = new Lead();
      lead.note({tick: 1000}, 5000);
      lead.note({tick: 1032, stepAge: 8}, 5052);  // 20 ms late
      const tanks = [{}, {x: 1.9}, {isMoving: false, slide: "down", speed: 2}, {speed: 0}].map(after);
      console.log(JSON.stringify([...tanks, [5052, 9000].map((now) => Math.round(1000 * lead.seconds(now)))]));
    """)
    assert (free, walled, sliding, parked) == ([1.375, 1], [2, 1], [1, 1.25], [1, 1])
    assert leads == [28, 120]


def test_the_quickest_fire_flashes_at_most_three_times_a_second():
    flashes = run_module("""
      import {Changes} from "./games/tanks/changes.js";
      const changes = new Changes({shot() {}, spawn() {}, puff() {}}), flashes = new Set();
      for (let now = 0; now < 3000; now += 20) {
        changes.note({tanks: [{id: "t", hp: 3}], bullets: [{id: `b${now}`, ownerTankId: "t"}]}, now);
        flashes.add(changes.lives.get("t").firedAt);
      }
      console.log(flashes.size);
    """)
    assert 6 <= flashes <= 9


def test_any_table_fits_its_space_in_large_text_and_no_page_is_empty():
    cases = run_module("""
      import {ROW_EM, layOut} from "./renderer/tv/pages.js";
      const cases = [];
      for (let count = 1; count <= 200; count++) for (const heightRem of [3, 17.3, 26, 42]) for (const most of [1, 2]) {
        const table = layOut(count, {heightRem, mostColumns: most, leastTextRem: 1.4, mostTextRem: 2});
        cases.push({count, most, spare: heightRem - table.perColumn * ROW_EM * table.textRem, ...table});
      }
      console.log(JSON.stringify(cases));
    """)
    assert len(cases) == 1600
    for case in cases:
        assert (case["pages"] - 1) * case["perPage"] < case["count"] <= case["pages"] * case["perPage"], case
        assert case["perPage"] <= case["most"] * case["perColumn"], case
        assert case["spare"] > -1e-9, case
        assert case["textRem"] >= 1.4, case


def test_each_podium_starts_with_the_leaders_and_carries_on_through_a_crowd():
    crowd, cut_short = run_module("""
      import {Turns} from "./renderer/tv/pages.js";
      const shown = (pages, lengths) => {
        const turns = new Turns(4000);
        return lengths.map((ms, number) => {
          turns.begin(1e6 * number);
          const moments = Array.from({length: ms / 200}, (_, at) => 1e6 * number + 200 * at);
          return [...new Set(moments.map((now) => turns.pageAt(now, pages)))];
        });
      };
      console.log(JSON.stringify([shown(6, [12000, 12200, 12000]), shown(3, [8000, 12000, 12000])]));
    """)
    assert crowd == [[0, 1, 2], [0, 3, 4, 5], [0, 5, 1]]  # a glimpse of page 5 does not count
    assert cut_short == [[0, 1], [0, 2, 1], [0, 1, 2]]
