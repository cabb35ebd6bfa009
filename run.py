"""Set up and run Threesomes from a checkout, with nothing but Python 3.11 or later.

    python run.py [--host H] [--port P] [--data-dir D]    start the app
    python run.py test [pytest's arguments]               run the tests
    python run.py read|score|evaluate ...                 the other commands

The first run makes .venv beside this file and installs into it. Later runs install again only when they must.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"
# An editable install is a tree of links to the source, which setuptools keeps here.
LINKS = ROOT / "build"
FOLDERS = ("models", "rules", "templates", "training", "vision", "webapp")


def fingerprint() -> str:
    """Changes when the links may be stale: where they are copies or hard links, any edit can leave them behind."""
    linked = [path for tree in LINKS.glob("__editable__*") for path in tree.rglob("py.typed")]
    follows_edits = bool(linked) and all(path.is_symlink() for path in linked)
    digest = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes() + str(len(linked)).encode())
    for path in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(os.fsencode(path) + str(follows_edits or path.stat().st_mtime_ns).encode())
    return digest.hexdigest()


def pip_works() -> bool:
    """False for an environment that is missing, half made, or whose Python has since been removed."""
    try:
        return subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def make_environment() -> None:
    print("Making a virtual environment in .venv ...", file=sys.stderr)
    try:
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
    except (OSError, subprocess.CalledProcessError, SystemExit):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(f"Could not make {VENV}. Is the folder writable? On Debian or Ubuntu: sudo apt install python3-venv")


def install(for_tests: bool) -> None:
    stamp = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if fingerprint() in stamp and ("test" in stamp or not for_tests):
        return
    if not pip_works():
        make_environment()
    for_tests = for_tests or "test" in stamp
    print("Installing Threesomes. The first time, this takes a minute or two ...", file=sys.stderr)
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Only a strict editable install lets importlib.resources and mypy see the top-level folders as one package.
    command += ["--editable", ".[test]" if for_tests else ".", "--config-settings", "editable_mode=strict"]
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit("The install failed; pip's reason is above. Check the network, then run this again.")
    STAMP.write_text(f"{fingerprint()} {'test' if for_tests else 'app'}\n")


def become(*arguments: str) -> NoReturn:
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
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Threesomes needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    install(testing)
    if testing:
        os.chdir(ROOT)
        become("-m", "pytest", *arguments[1:])
    become("-P", "-c", "from threesomes.webapp.cli import main; main()", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
