"""Python's part of the site: the libraries and the app as bytecode. Making it takes a while, so it is cached."""

import hashlib
import shutil
import tempfile
import time
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Final

from threesomes.webapp.phone.downloads import run, tool

Files = Mapping[str, bytes]

_HERE: Final = Path(__file__).parent
_PACKAGES: Final = ("models", "rules", "templates", "vision", "webapp")
_SERVED_APART: Final = ("*.onnx", "webapp/phone/static/*")
_UNUSED_SECONDS: Final = 24 * 3600


def files_in(folder: Path) -> dict[str, bytes]:
    """Everything under a folder by its relative name, but for bytecode and hidden files."""
    paths = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        name.as_posix(): path.read_bytes()
        for name, path in paths.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def installed_sources() -> dict[str, bytes]:
    """The app as it is installed, so that whatever is added to it reaches the site."""
    return {
        f"{package}/{name}": data
        for package in _PACKAGES
        for name, data in files_in(Path(str(files(f"threesomes.{package}")))).items()
    }


def libraries(pyodide: Files, wheels: list[Path], cache: Path) -> Files:
    """python_stdlib.zip and libraries.tar."""
    inputs = _under("pyodide", pyodide) | {f"wheels/{wheel.name}": wheel.read_bytes() for wheel in wheels}
    return _compile("libraries", inputs, cache)


def app(sources: Files, pyodide: Files, libraries_tar: bytes, cache: Path) -> Files:
    """app.tar and shell.json."""
    ours = {name: data for name, data in sources.items() if not any(map(Path(name).match, _SERVED_APART))}
    metadata = f"Metadata-Version: 2.1\nName: threesomes\nVersion: {version('threesomes')}\n"
    inputs = _under("pyodide", pyodide) | _under("app/threesomes", ours)
    inputs |= {"libraries.tar": libraries_tar, "app/threesomes-0.dist-info/METADATA": metadata.encode()}
    return _compile("app", inputs, cache)


def licences_of(wheels: list[Path]) -> Iterator[tuple[str, bytes]]:
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                folder, _, rest = name.partition(".dist-info/")
                if rest.upper().startswith(("LICENSE", "LICENCE", "COPYING")) and not rest.endswith("/"):
                    yield f"{folder}/{rest.removeprefix('licenses/').replace('/', '-')}", archive.read(name)


def write_all(folder: Path, contents: Files) -> None:
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _under(folder: str, contents: Files) -> dict[str, bytes]:
    return {f"{folder}/{name}": data for name, data in contents.items()}


def _compile(step: str, inputs: dict[str, bytes], cache: Path) -> Files:
    """What that step of `compiling.py` makes of the inputs."""
    inputs = inputs | {name: (_HERE / name).read_bytes() for name in ("compile.mjs", "compiling.py")}
    digests = "".join(f"{name} {hashlib.sha256(data).hexdigest()}\n" for name, data in sorted(inputs.items()))
    made = cache / f"{step}-{hashlib.sha256(digests.encode()).hexdigest()[:16]}"
    if not made.is_dir():
        for old in cache.glob(f"{step}-*"):
            if time.time() - old.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=cache) as name:
            work = Path(name)
            write_all(work, inputs)
            (work / "out").mkdir()
            run([tool("node"), "compile.mjs", step], f"The site's {step} could not be compiled in Pyodide.", work)
            # Another build may have made the same meanwhile.
            if not made.is_dir():
                (work / "out").rename(made)
    return files_in(made)
