"""The launcher finds a Python that will do, and installs again only when it must."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture
def script(tmp_path):
    """run.py in a small checkout."""
    shutil.copy(Path(__file__).parents[1] / "run.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("")
    (tmp_path / "rules").mkdir()
    spec = importlib.util.spec_from_file_location("launcher", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def launcher(script, monkeypatch):
    """With `installs` listing what pip was asked for."""
    module = script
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


def pretend(script, version, system="linux", machine="x86_64", macos="", libc="glibc", bits=64):
    script.sys = SimpleNamespace(
        **vars(sys) | {"version_info": version, "platform": system, "maxsize": 2 ** (bits - 1) - 1}
    )
    script.platform = SimpleNamespace(machine=lambda: machine, mac_ver=lambda: (macos,), libc_ver=lambda: (libc, ""))


@pytest.mark.parametrize(
    ("machine", "said"),
    [
        ({"version": (3, 9)}, "3.11 to 3.14, and this is 3.9"),
        ({"version": (3, 15)}, "3.11 to 3.14, and this is 3.15"),
        ({"version": (3, 14), "system": "darwin", "macos": "15.1"}, "3.11 to 3.13, and this is 3.14"),
        ({"version": (3, 14), "system": "darwin", "macos": "13.6", "machine": "arm64"}, "3.11 to 3.13"),
        ({"version": (3, 12), "system": "darwin", "macos": "12.7"}, "macOS 13 or later"),
        ({"version": (3, 12), "libc": ""}, "Alpine"),
        ({"version": (3, 12), "system": "win32", "bits": 32}, "32-bit"),
    ],
)
def test_with_no_python_that_will_do_it_says_which_would(script, monkeypatch, tmp_path, machine, said):
    monkeypatch.setenv("PATH", str(tmp_path))
    pretend(script, **machine)
    with pytest.raises(SystemExit, match=said):
        script.install(False)
    assert not script.VENV.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="It makes programs from a link and a shell script")
def test_another_python_on_the_machine_is_used_if_this_one_will_not_do(script, monkeypatch, tmp_path):
    (tmp_path / "python3.14").write_text("#!/bin/sh\nexit 127\n")
    (tmp_path / "python3.14").chmod(0o755)
    (tmp_path / "python3.12").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert script.suitable_python() == [sys.executable]
    pretend(script, (3, 15))
    assert script.suitable_python() == ["python3.12"]
