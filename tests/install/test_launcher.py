"""./play with real Pythons and the real pip. The project in it is a tiny one, so that each install is quick."""

import ast
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rigs.needs import ROOT

PYPROJECT = """\
[build-system]
requires = ["setuptools>=77"]
build-backend = "setuptools.build_meta"

[project]
name = "pentapad"
version = "1"
dependencies = []
optional-dependencies.dev = ["ifaddr"]

[tool.setuptools]
packages = ["pentapad"]
"""
MAIN = "import os, random, sys; print([sys.prefix, os.getcwd(), *sys.argv[1:]])"
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.devnull}
TOO_OLD = "sys.version_info = (3, 9, 6)"
NO_VENV = "sys.modules['ensurepip'] = None"  # as on Debian without python3-venv
SETTING_UP = "Setting pentapad up"


def make_project(folder):
    for name in ("scripts", "pentapad"):
        (folder / name).mkdir(parents=True)
    shutil.copy(ROOT / "play", folder)
    shutil.copy(ROOT / "scripts" / "prepare.py", folder / "scripts")
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "pentapad" / "__init__.py").touch()
    (folder / "pentapad" / "__main__.py").write_text(MAIN)
    return folder


def play(project, *arguments, cwd=None, **env):
    return subprocess.run([project / "play", *arguments], cwd=cwd, env=os.environ | env, capture_output=True, text=True)


def played(result):
    assert result.returncode == 0, result.stderr
    return ast.literal_eval(result.stdout)


def has(project, module):
    return subprocess.run([project / ".venv/bin/python", "-c", f"import {module}"], capture_output=True).returncode == 0


def computer(folder, defect=None, **programs):
    """The environment of a computer with only these programs, and a `python3` that has this defect."""
    folder.mkdir()
    for name, path in {"dirname": shutil.which("dirname"), **programs}.items():
        (folder / name).symlink_to(path)
    if defect:
        (folder / "flawed.py").write_text(f"""
import runpy, sys
sys.executable = {str(folder / "python3")!r}
sys.argv = [word for word in sys.argv[1:] if word not in ("-I", "-S")]
code = sys.argv[1] if sys.argv[0] == "-c" else open(sys.argv[0]).read()
import hashlib, pathlib, shutil, subprocess
{defect}
exec(code, {{"__name__": "__main__", "__file__": sys.argv[0]}})
""")
        (folder / "python3").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{folder}/flawed.py" "$@"\n')
        (folder / "python3").chmod(0o755)
    return {"PATH": str(folder), "HOME": str(folder)}


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "Zoë's party games (2)")


@pytest.fixture(scope="module")
def ready(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("ready") / "Zoë's party games (2)")
    played(play(project))
    return project


def test_it_runs_from_another_folder_with_the_arguments_as_typed(ready, tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('a pupil wrote this')")
    arguments = ["--map", "my map.json", "", "$HOME", "*"]
    assert played(play(ready, *arguments, cwd=tmp_path)) == [str(ready / ".venv"), str(tmp_path), "play", *arguments]


def test_it_runs_through_a_link(ready, tmp_path):
    (tmp_path / "play").symlink_to(ready / "play")
    assert played(play(tmp_path))[0] == str(ready / ".venv")


def test_once_set_up_it_needs_no_network_and_says_nothing(ready):
    result = play(ready, **OFFLINE)
    assert played(result)
    assert result.stderr == ""


def test_it_reinstalls_only_when_the_dependencies_change(project):
    played(play(project))
    (project / "pyproject.toml").write_text(f"# A comment\n{PYPROJECT}\n[tool.ruff]\nline-length = 99\n")
    assert SETTING_UP not in play(project).stderr

    (project / "pyproject.toml").write_text(PYPROJECT.replace("dependencies = []", 'dependencies = ["segno"]'))
    offline = play(project, **OFFLINE)
    assert played(offline)
    assert "carrying on with what is there" in offline.stderr
    assert not has(project, "segno")
    played(play(project))
    assert has(project, "segno")


def test_the_tools_for_testing_go_in_the_same_venv_once(ready):
    prepare = [sys.executable, ready / "scripts" / "prepare.py", "--dev"]
    subprocess.run(prepare, check=True)
    assert has(ready, "ifaddr")
    assert subprocess.run(prepare, check=True, capture_output=True).stderr == b""
    assert play(ready).stderr == ""


def test_a_first_run_with_no_network_says_so_and_the_next_one_finishes(project):
    result = play(project, **OFFLINE)
    assert result.returncode == 1
    assert "That takes the internet, once." in result.stderr
    assert played(play(project))


def test_a_venv_that_was_cut_short_is_made_again(project):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project / ".venv"], check=True)
    assert played(play(project))


def test_a_venv_whose_python_has_gone_is_made_again(ready):
    (ready / ".venv/bin/python").unlink()
    (ready / ".venv/bin/python").symlink_to("/nowhere/python3")
    assert played(play(ready))


def test_a_copied_folder_does_not_run_the_original(ready, tmp_path):
    copy = shutil.copytree(ready, tmp_path / "copy", symlinks=True)
    (copy / "pentapad" / "__main__.py").write_text("print('True')")
    assert played(play(copy)) is True


@pytest.mark.parametrize(
    ("defect", "cause", "advice"),
    [
        (None, "needs Python 3.11 or later, and found none", "python.org"),
        (TOO_OLD, "needs Python 3.11 or later, and this is Python 3.9", "python.org"),
        (NO_VENV, "its venv module is missing", "sudo apt install python3-venv"),
    ],
)
def test_with_no_python_that_will_do_it_says_how_to_get_one(project, tmp_path, defect, cause, advice):
    result = play(project, **computer(tmp_path / "bin", defect))
    assert result.returncode == 1
    assert cause in result.stderr
    assert advice in result.stderr
    assert "Traceback" not in result.stderr


def test_a_folder_that_pip_cannot_work_in_is_named(tmp_path):
    result = play(make_project(tmp_path / "$games"))
    assert result.returncode == 1
    assert "because of the $ in that path" in result.stderr


def test_an_old_python_finds_a_newer_one(project, tmp_path):
    assert played(play(project, **computer(tmp_path / "bin", TOO_OLD, **{"python3.12": sys.executable})))


@pytest.mark.parametrize("defect", [None, TOO_OLD])
def test_uv_stands_in_for_a_python_that_will_not_do(project, tmp_path, defect):
    from uv import find_uv_bin

    env = computer(tmp_path / "bin", defect, uv=find_uv_bin())
    # uv would download one. Here it finds ours, in a place where only uv looks.
    env |= {"UV_PYTHON_DOWNLOADS": "never", "UV_PYTHON_SEARCH_PATH": str(Path(sys.executable).resolve().parent)}
    assert played(play(project, **env))


@pytest.mark.parametrize(("model", "shared"), [(b"Raspberry Pi 5 Model B Rev 1.0\0", True), (b"Pine64\0", False)])
def test_only_a_pi_sees_the_systems_packages_for_its_lgpio(project, tmp_path, model, shared):
    spec = importlib.util.spec_from_file_location("prepare", project / "scripts" / "prepare.py")
    prepare = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(prepare)
    prepare.BOARD_MODEL = tmp_path / "model"
    prepare.BOARD_MODEL.write_bytes(model)
    prepare.make_venv()
    assert ("include-system-site-packages = true" in (project / ".venv" / "pyvenv.cfg").read_text()) is shared
    assert (prepare.pythons()[0] == ["/usr/bin/python3"]) is shared


def test_an_old_python_can_read_the_script():
    tree = ast.parse((ROOT / "scripts" / "prepare.py").read_text(), feature_version=(3, 6))
    assert not [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.module == "__future__"]


def test_play_cmd_has_the_line_ends_that_windows_needs():
    text = (ROOT / "play.cmd").read_bytes()
    assert text.count(b"\n") == text.count(b"\r\n") > 0
