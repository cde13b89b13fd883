"""Copies of the project outside the checkout, so that no test touches the .venv it runs in."""

import io
import shutil
import subprocess
import zipfile

from tests.rigs.needs import ROOT, need_program
from tests.rigs.processes import fetch


def copy_checkout(target):
    """What a clone would hold if everything were committed."""
    listing = [need_program("git"), "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, target / name)
    return target


def assert_serves_every_page(running, port):
    url = f"http://127.0.0.1:{port}"
    running.wait_until(lambda: fetch(f"{url}/healthz"), timeout=280)
    for page in ("/", "/pad", "/host", "/build"):
        assert b"<script" in (fetch(url + page) or b""), page
    scripts = [path.relative_to(ROOT / "renderer") for path in (ROOT / "renderer").rglob("*.js")]
    drawings = [path.relative_to(ROOT / "games").as_posix() for path in (ROOT / "games").rglob("*.js")]
    assert scripts and drawings
    scripts += [drawing.replace("/", "@1/", 1) for drawing in drawings]  # any edition will do
    assert [script for script in scripts if not fetch(f"{url}/static/{script}")] == []
    for script in ("pico.py", "microbit_pad.py"):
        assert b"PENTAPAD 1" in (fetch(f"{url}/build/{script}") or b""), script
    library = [path for path in (ROOT / "firmware" / "Pentapad").rglob("*") if path.is_file()]
    zipped = zipfile.ZipFile(io.BytesIO(fetch(f"{url}/build/Pentapad.zip") or b"")).namelist()
    assert {path.relative_to(ROOT / "firmware").as_posix() for path in library} - set(zipped) == set()
