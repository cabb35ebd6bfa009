"""Set up and run Threesomes from a checkout, with nothing but Python.

    python run.py [--host H] [--port P] [--data-dir D]    start the app
    python run.py test [pytest's arguments]               run the tests
    python run.py read|score|evaluate ...                 the other commands

The first run makes .venv beside this file and installs into it. Later runs install again only when they must.
If this Python will not do, it looks for one that will. So keep this file readable by old ones, back to 3.6.
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"
# An editable install is a tree of links to the source, which setuptools keeps here.
LINKS = ROOT / "build"
FOLDERS = ("models", "rules", "templates", "training", "vision", "webapp")
# A process for each core. Give `-n 0` for just one.
SIDE_BY_SIDE = ("--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal")
ASK_IF_SUITABLE = "--is-this-python-suitable"


def versions() -> "list[tuple[int, int]]":
    """The Pythons for which onnxruntime, which reads the cards, is built on this kind of machine. Newest first."""
    is_older_mac = sys.platform == "darwin" and (platform.machine() != "arm64" or _macos() < 14)
    return [(3, minor) for minor in range(13 if is_older_mac else 14, 10, -1)]


def _macos() -> int:
    return int(platform.mac_ver()[0].partition(".")[0] or 0)


def unsuitable() -> str:
    """What is wrong with the Python that is running, or nothing."""
    if tuple(sys.version_info[:2]) not in versions():
        return f"this is {sys.version_info[0]}.{sys.version_info[1]}"
    if sys.maxsize < 2**32:
        return "this one is 32-bit"
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "this is not the standard build"
    if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
        return "this one is built without glibc, as on Alpine"
    if sys.platform == "darwin" and _macos() < 13:
        return "macOS 13 or later"
    return ""


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode == 0
    except OSError:
        return False


def suitable_python() -> "list[str]":
    """The command for this Python if it will do, or else for another on the machine."""
    if not unsuitable():
        return [sys.executable]
    numbers = [f"{major}.{minor}" for major, minor in versions()]
    # `py` is Windows' launcher.
    named = [[f"python{number}"] for number in numbers] + [["py", f"-{number}"] for number in numbers]
    for command in [*named, ["python3"], ["python"]]:
        if succeeds(*command, str(ROOT / "run.py"), ASK_IF_SUITABLE):
            return command
    sys.exit(
        f"Threesomes needs 64-bit Python {numbers[-1]} to {numbers[0]}, and {unsuitable()}. "
        "Install one from python.org or with your package manager, or use the Dockerfile."
    )


def fingerprint() -> str:
    """Changes when the links may be stale: where they are copies or hard links, any edit can leave them behind."""
    linked = [path for tree in LINKS.glob("__editable__*") for path in tree.rglob("py.typed")]
    follows_edits = bool(linked) and all(path.is_symlink() for path in linked)
    digest = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes() + str(len(linked)).encode())
    for path in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(os.fsencode(path) + str(follows_edits or path.stat().st_mtime_ns).encode())
    return digest.hexdigest()


def environment_works() -> bool:
    """False for one that is missing or half made, or whose Python will not do or has since been removed."""
    python = str(PYTHON)
    return succeeds(python, "-m", "pip", "--version") and succeeds(python, str(ROOT / "run.py"), ASK_IF_SUITABLE)


def make_environment() -> None:
    python = suitable_python()
    print("Making a virtual environment in .venv ...", file=sys.stderr)
    if not succeeds(*python, "-m", "venv", "--clear", str(VENV)):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(f"Could not make {VENV}. Is the folder writable? On Debian or Ubuntu: sudo apt install python3-venv")


def install(for_tests: bool) -> None:
    stamp = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if fingerprint() in stamp and ("test" in stamp or not for_tests):
        return
    if not environment_works():
        make_environment()
    for_tests = for_tests or "test" in stamp
    print("Installing Threesomes. The first time, this takes a minute or two ...", file=sys.stderr)
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Only a strict editable install lets importlib.resources and mypy see the top-level folders as one package.
    command += ["--editable", ".[test]" if for_tests else ".", "--config-settings", "editable_mode=strict"]
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(
            "The install failed; pip's reason is above. If it could not connect, check the network and run this again. "
            "If it found no matching version, a package is not built for this machine: use the Dockerfile."
        )
    STAMP.write_text(f"{fingerprint()} {'test' if for_tests else 'app'}\n")


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, so that Ctrl+C and signals reach it."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl+C goes to both processes, so wait for the other to finish.
    with subprocess.Popen(command) as process:
        try:
            sys.exit(process.wait())
        except KeyboardInterrupt:
            sys.exit(process.wait())


def main(arguments: "list[str]") -> None:
    if arguments == [ASK_IF_SUITABLE]:
        sys.exit(bool(unsuitable()))
    testing = arguments[:1] == ["test"]
    install(testing)
    if testing:
        os.chdir(ROOT)
        become("-m", "pytest", *SIDE_BY_SIDE, "-m", "not slow", *arguments[1:])
    else:
        become("-P", "-c", "from threesomes.webapp.cli import main; main()", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
