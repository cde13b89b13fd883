"""Links the source into build/as-installed/pentapad under the names that it has once installed.

The games import pentapad.server, which in the checkout is server/. mypy and import-linter read folders, and so need
this tree to follow such imports.
"""

import shutil
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TREE = ROOT / "build" / "as-installed" / "pentapad"
CHECKED = ("pentapad.server", "pentapad.games", "pentapad.bridges")

folders = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["package-dir"]
shutil.rmtree(TREE, ignore_errors=True)
TREE.mkdir(parents=True)
for source in [*(ROOT / "pentapad").iterdir(), *(ROOT / folders[name] for name in CHECKED)]:
    if source.name != "__pycache__":
        (TREE / source.name).symlink_to(source)
