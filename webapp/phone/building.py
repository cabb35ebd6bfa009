"""Writes the app as static files, with the service worker that lists them."""

import gzip
import hashlib
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath
from typing import Final

import platformdirs

from threesomes.webapp.phone import art, bundles, downloads, shell
from threesomes.webapp.phone.bundles import Files
from threesomes.webapp.phone.downloads import BuildError

CONTENTS: Final = "contents.txt"
"""Lists what a build wrote, so that the next one removes only that."""

_WORKER: Final = "service-worker.js"
_NOT_STORED: Final = (_WORKER, ".d.ts", "tsconfig.json")
_SMALLEST_TO_COMPRESS: Final = 200_000
_TYPES: Final = {
    ".css": "text/css",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
_KEPT_HEADERS: Final = ("Content-Type", "Content-Disposition")


@dataclass(frozen=True)
class _Stored:
    """A file that a phone keeps."""

    address: str
    content: bytes
    headers: dict[str, str] = field(default_factory=dict)

    def published(self) -> tuple[str, bytes]:
        """Its name and bytes on the host. The shell loads static files before there is a worker to unpack them."""
        path, _, query = self.address.partition("?")
        name = PurePosixPath(path)
        name = name.with_stem(f"{name.stem}-{re.sub(r'[^A-Za-z0-9]', '-', query)}") if query else name
        if len(self.content) < _SMALLEST_TO_COMPRESS or path.startswith("static/"):
            return str(name), self.content
        return f"{name}.gz", gzip.compress(self.content, compresslevel=6, mtime=0)


def default_cache() -> Path:
    return platformdirs.user_cache_path("threesomes", appauthor=False) / "site"


def write_site(
    folder: Path, cache: Path | None = None, *, sources: Files | None = None, say: Callable[[str], None] = print
) -> int:
    """Write the site into `folder`, and return the bytes that a phone downloads. Raises `BuildError`.

    `sources` stand in for the installed app's.
    """
    earlier = _earlier_build(folder)
    for name in ("npm", "node"):
        downloads.tool(name)
    cache, sources = (cache or default_cache()).absolute(), sources or bundles.installed_sources()
    cache.mkdir(parents=True, exist_ok=True)

    say("Fetching Pyodide, onnxruntime-web and the wheels.")
    pyodide = downloads.npm_files(downloads.PYODIDE, cache)
    onnxruntime = downloads.npm_files(downloads.ONNXRUNTIME, cache)
    wheels = downloads.wheels(cache)

    say("Compiling the libraries and the app.")
    libraries = bundles.libraries(pyodide, wheels, cache)
    pyodide["python_stdlib.zip"] = libraries["python_stdlib.zip"]
    app = bundles.app(sources, pyodide, libraries["libraries.tar"], cache)

    say("Drawing Threed's cards.")
    stored = [
        *(_Stored(f"pyodide/{name}", data) for name, data in pyodide.items()),
        *(_Stored(f"onnxruntime/{name}", data) for name, data in onnxruntime.items()),
        _Stored("python/libraries.tar", libraries["libraries.tar"]),
        _Stored("python/app.tar", app["app.tar"]),
        *_ours(sources),
        *(
            _Stored(address, reply.data, {name: reply.headers[name] for name in _KEPT_HEADERS if name in reply.headers})
            for address, reply in art.replies()
        ),
    ]
    published = {"404.html": sources["webapp/phone/404.html"]} | _with_worker(
        stored, json.loads(app["shell.json"]), sources[f"webapp/phone/static/{_WORKER}"]
    )
    download = sum(map(len, published.values()))
    licences = dict(bundles.licences_of(wheels)) | dict(_other_licences(sources))
    _replace(folder, earlier, {f"licences/{name}": text for name, text in licences.items()} | published)
    return download


def _ours(sources: Files) -> Iterator[_Stored]:
    for name, data in sources.items():
        if name.startswith(("webapp/static/", "webapp/phone/static/")) and not name.endswith(_NOT_STORED):
            yield _Stored(name.removeprefix("webapp/"), data)
        elif name.startswith("webapp/games/") and "/static/" in name:
            yield _Stored(name.replace("/static/", "/").replace("webapp/", "static/", 1), data)
        elif name.endswith(".onnx"):
            yield _Stored(name, data)


def _with_worker(stored: list[_Stored], app: shell.Shell, worker: bytes) -> dict[str, bytes]:
    """The files as the host holds them, and last of all the worker and the first page."""
    published, listed = {}, {}
    for file in stored:
        name, published[name] = file.published()
        kind = _TYPES.get(PurePosixPath(file.address).suffix, "application/octet-stream")
        listed[file.address] = {
            "source": name,
            "size": len(published[name]),
            "sha256": hashlib.sha256(file.content).hexdigest(),
            "headers": {"Content-Type": kind} | file.headers,
        }
    version = hashlib.sha256(json.dumps(listed).encode()).hexdigest()
    build = json.dumps({**app, "root": shell.ROOT, "files": listed, "version": version})
    published[_WORKER] = f"const BUILD = {build};\n\n".encode() + worker
    published["index.html"] = app["shell"].replace(shell.ROOT, ".").encode()
    # GitHub Pages would otherwise pass the files through Jekyll.
    published[".nojekyll"] = b""
    return published


def _other_licences(sources: Files) -> Iterator[tuple[str, bytes]]:
    """npm's packages hold no licence texts. onnxruntime's wheel has the notices of what it is built from."""
    for name, text in sources.items():
        if name.startswith("webapp/phone/licences/"):
            yield name.rpartition("/")[2], text
    for package, wanted in (("threesomes", "LICENSE"), ("onnxruntime", "ThirdPartyNotices.txt")):
        for file in distribution(package).files or ():
            if file.name == wanted:
                yield f"{package}-{wanted}", file.read_binary()


def _earlier_build(folder: Path) -> list[str]:
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file. Name a folder for the site.")
    if (folder / CONTENTS).is_file() and (folder / _WORKER).is_file():
        return (folder / CONTENTS).read_text(encoding="utf-8").splitlines()
    if (folder / "index.html").exists():
        raise BuildError(f"{folder} already holds another site. Name an empty folder, or a new one inside that.")
    return []


def _replace(folder: Path, earlier: list[str], published: Files) -> None:
    """Files that no build wrote, such as a CNAME, are left alone."""
    bundles.write_all(folder, {CONTENTS: "".join(f"{name}\n" for name in sorted(published)).encode(), **published})
    for name in set(earlier) - published.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
