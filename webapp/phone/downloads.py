"""Pyodide, onnxruntime-web and the wheels, fetched through npm and pip, and checked against their pinned hashes."""

import base64
import hashlib
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Final

WHEELS: Final = Path(__file__).with_name("wheels.txt")

_PYODIDES_PYTHON: Final = "3.14"
_PLATFORMS: Final = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64")
_LONGEST_SECONDS: Final = 900


class BuildError(Exception):
    """The site cannot be built. The message is one line that says what to do."""


@dataclass(frozen=True)
class NpmPackage:
    name: str
    version: str
    sha512: str
    """Of its tarball, in base 64, as `npm view NAME@VERSION dist.integrity` gives it."""
    files: tuple[str, ...]
    """The files that the site needs."""


PYODIDE: Final = NpmPackage(
    "pyodide",
    "314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
    ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"),
)
# The plain build: the one with WebGPU is twice the size, and is reported to crash Safari 26.
ONNXRUNTIME: Final = NpmPackage(
    "onnxruntime-web",
    "1.31.1",
    "5GeH+bWQ+HxM10z7erGlsWqryrwMbSvm/1tkIsKTT48g0fI19VXVVC435t4t7VsPdSQeS7NmuZPXrQ73k82URw==",
    ("dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm"),
)


def tool(name: str) -> str:
    """The path of `node` or `npm`."""
    if path := shutil.which(name):
        return path
    raise BuildError(f"Building the site needs {name}, which is missing. Install Node.js 18 or later, with its npm.")


def run(command: Iterable[str | Path], failure: str, folder: Path) -> None:
    """Run a tool in `folder`. If it fails, say `failure` and then the tool's own complaint."""
    try:
        done = subprocess.run(
            list(command), cwd=folder, capture_output=True, text=True, errors="replace", timeout=_LONGEST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise BuildError(f"{failure} (It was stopped after {_LONGEST_SECONDS // 60} minutes.)") from None
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()] or ["It gave no reason."]
        complaint = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise BuildError(f"{failure} ({complaint})")


def npm_files(package: NpmPackage, cache: Path) -> dict[str, bytes]:
    """The package's files by their bare names. It is downloaded unless the cache holds it undamaged."""
    tarball = cache / f"{package.name}-{package.version}.tgz"
    if not _is_pinned(tarball, package):
        with tempfile.TemporaryDirectory(dir=cache) as name:
            command = [
                tool("npm"),
                "pack",
                f"{package.name}@{package.version}",
                "--ignore-scripts",
                "--fetch-retries=1",
            ]
            run(command, f"npm could not download {package.name}. Check the network, and try again.", Path(name))
            fetched = Path(name, tarball.name)
            if not _is_pinned(fetched, package):
                raise BuildError(
                    f"The {package.name} that npm fetched does not match its pinned hash. Check the registry."
                )
            fetched.replace(tarball)
    found = {}
    with tarfile.open(tarball) as archive:
        for member in archive:
            if member.name.removeprefix("package/") in package.files and (file := archive.extractfile(member)):
                found[member.name.rpartition("/")[2]] = file.read()
    return found


def wheels(cache: Path) -> list[Path]:
    """Every pinned wheel. They are downloaded unless the cache holds them all undamaged."""
    pinned = re.findall(r"--hash=sha256:(\w+)", WHEELS.read_text(encoding="utf-8"))
    if not set(pinned) <= _wheels_in(cache).keys():
        if find_spec("pip") is None:
            raise BuildError("Building the site needs pip, which is missing. Run: python -m ensurepip")
        with tempfile.TemporaryDirectory(dir=cache) as name:
            command = [sys.executable, "-m", "pip", "download", "--require-hashes", "--no-deps", "--only-binary=:all:"]
            command += [f"--python-version={_PYODIDES_PYTHON}", *(f"--platform={platform}" for platform in _PLATFORMS)]
            command += ["--retries=2", f"--requirement={WHEELS}"]
            run(command, "pip could not download the pinned wheels. Check the network, and try again.", Path(name))
            for wheel in Path(name).glob("*.whl"):
                wheel.replace(cache / wheel.name)
    held = _wheels_in(cache)
    return [held[digest] for digest in pinned]


def _wheels_in(folder: Path) -> dict[str, Path]:
    return {hashlib.sha256(wheel.read_bytes()).hexdigest(): wheel for wheel in folder.glob("*.whl")}


def _is_pinned(tarball: Path, package: NpmPackage) -> bool:
    return tarball.is_file() and hashlib.sha512(tarball.read_bytes()).digest() == base64.b64decode(package.sha512)
