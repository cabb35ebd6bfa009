"""The launcher installs again only when it must."""

import importlib.util
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    """run.py in a small checkout, with `installs` listing what pip was asked for."""
    shutil.copy(Path(__file__).parents[1] / "run.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("")
    (tmp_path / "rules").mkdir()
    spec = importlib.util.spec_from_file_location("launcher", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.PYTHON.parent.mkdir(parents=True)
    module.PYTHON.touch()
    module.installs, module.pip_status = [], 0

    def pip(command, **options):
        if "--editable" not in command:
            return subprocess.CompletedProcess(command, 0)
        module.installs.append(command[command.index("--editable") + 1])
        return subprocess.CompletedProcess(command, module.pip_status)

    monkeypatch.setattr(subprocess, "run", pip)
    return module


def test_the_test_tools_are_installed_once_and_only_for_the_tests(launcher):
    for for_tests in (False, False, True, True, False):
        launcher.install(for_tests)
    assert launcher.installs == [".", ".[test]"]


@pytest.mark.parametrize("changed", ["pyproject.toml", "rules/new.py"])
def test_a_new_file_or_dependency_is_installed(launcher, changed):
    launcher.install(False)
    (launcher.ROOT / changed).write_text("#")
    launcher.install(False)
    assert launcher.installs == [".", "."]


def test_a_failed_install_is_tried_again(launcher):
    launcher.pip_status = 1
    with pytest.raises(SystemExit, match="install failed"):
        launcher.install(False)
    launcher.pip_status = 0
    launcher.install(False)
    assert launcher.installs == [".", "."]
