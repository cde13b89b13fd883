"""Which of a folder's files a browser can have."""

import pytest
from yarl import URL

from tests.rigs.own_games import write_game

SERVED = {
    "parts/ship.mjs": "text/javascript",
    "look.css": "text/css",
    "art/Big Ship é.PNG": "image/png",
    "boom.ogg": "audio/ogg",
    "letters.woff2": "font/woff2",
}
KEPT = ["game.py", "notes.txt", "answers.json", "page.html", ".env", ".draft.js", ".git/hook.js", "index.js.bak"]


@pytest.fixture
def site(folder, serve):
    write_game(folder, kind="title='Mine <b>', pages={'/mouse': 'index.js', '/pad': 'index.js'}")
    for name in [*SERVED, *KEPT[1:], "../outside.js", "../elsewhere/secret.js"]:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(name)
    return serve("--game", folder)


def test_scripts_styles_pictures_sounds_and_fonts_are_served(site):
    for name, content_type in SERVED.items():
        response = site.fetch(f"/static/mine@1/{name}")
        assert (response.content_type, response.content_bytes.decode()) == (content_type, name)
        assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_a_large_file_and_a_link_within_the_folder_are_served(site, folder):
    (folder / "song.mp3").write_bytes(bytes(300_000))
    (folder / "theme.mp3").symlink_to("song.mp3")
    response = site.fetch("/static/mine@1/theme.mp3")
    assert (response.content_type, response.content_bytes) == ("audio/mpeg", bytes(300_000))


def test_nothing_else_is(site, folder):
    links = {"out.js": "../outside.js", "out": "../elsewhere", "rules.js": "game.py", "hid.js": ".draft.js"}
    for name, target in (links | {".hid.js": "index.js", "loop.js": "loop.js"}).items():
        (folder / name).symlink_to(target)
    (folder / "empty.js").mkdir()
    linked = ["out.js", "out/secret.js", "rules.js", "hid.js", ".hid.js", "loop.js"]
    beyond = ["../outside.js", "%2e%2e/outside.js", "..%2foutside.js", "parts/../../outside.js", "..%5coutside.js"]
    odd = [f"{folder.parent}/outside.js", "empty.js", "parts/", "game.py%00.js", "x" * 300 + ".js", "game.py?offer=1"]
    paths = [f"/static/mine@1/{name}" for name in KEPT + linked + beyond + odd]
    paths += ["/static/nobody@1/index.js", "/static/tanks@1/game.py", "/static/tanks@1/../maze/index.js"]
    base = str(site.http.make_url(""))
    statuses = {path: site.run(site.http.session.get(URL(base + path, encoded=True))).status for path in paths}
    assert statuses == dict.fromkeys(paths, 404)


def test_a_games_page_runs_its_script_and_cannot_replace_one_of_ours(site):
    page = site.fetch("/mouse")
    assert f'src="{site.screen().all("GAME")[0]["drawing"]}"'.encode() in page.content_bytes
    assert b"<title>Mine &lt;b&gt;</title>" in page.content_bytes
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert b"mine@" not in site.fetch("/pad").content_bytes
