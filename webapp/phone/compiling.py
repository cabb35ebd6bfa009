"""The two steps of the build that run inside Pyodide. They do ahead of time what would slow every start on a phone.

Each reads its input from /work, and writes to /work/out.
"""

import importlib.util
import io
import json
import marshal
import re
import shutil
import sys
import tarfile
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Final

_WORK: Final = Path("/work")
_OUT: Final = _WORK / "out"
_PACKAGES: Final = Path("/packages")
"""Where the browser unpacks the archives too."""

_UNUSED: Final = re.compile(
    r"""(^|/)(tests?|testing|_examples|include|_pyinstaller)/ | _tests\.cpython | -linux-gnu\.so$
    | \.(pyi|pxd|pyx|c|h|a|ini|pc|typed)$ | \.dist-info/(?!METADATA)
    | ^numpy/f2py/ | ^pydantic/(v1/|mypy) | ^sqlalchemy/(orm|dialects/(mssql|mysql|oracle))/
    | ^alembic/templates/ | ^werkzeug/debug/ | ^sqlalchemy/ext/(?!compiler|__init__) | ^numpy/linalg/lapack_lite
    | ^(_pyrepl|dbm|multiprocessing|unittest|xmlrpc)/ | ^(_pyio|doctest|imaplib|mailbox|pdb|pickletools|pydoc)\.py""",
    re.VERBOSE,
)
_READS_ITS_DOCSTRINGS: Final = ("_pyodide/", "pyodide/")
_UNCHECKED: Final = (1).to_bytes(4, "little") + bytes(8)
"""The header of bytecode that is loaded without a look at its source (PEP 552)."""


def libraries() -> None:
    """The standard library and the wheels, as bytecode alone."""
    warnings.simplefilter("ignore", SyntaxWarning)
    with zipfile.ZipFile(_OUT / "python_stdlib.zip", "w") as stdlib:
        for name, data in _compiled(_WORK / "pyodide/python_stdlib.zip"):
            stdlib.writestr(zipfile.ZipInfo(name), data)
    wheels = sorted(_WORK.glob("wheels/*.whl"))
    _write_tar(_OUT / "libraries.tar", dict(file for wheel in wheels for file in _compiled(wheel)))


def app() -> None:
    """Our own code as bytecode, the templates with theirs, and what the app must say: its shell and its routes."""
    shutil.unpack_archive(_WORK / "libraries.tar", _PACKAGES)
    shutil.copytree(_WORK / "app", _PACKAGES, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (_PACKAGES / "threesomes/webapp/phone/dataclass_cache.py").rename(_PACKAGES / "threesomes/dataclass_cache.py")
    for source in list(_PACKAGES.glob("threesomes/**/*.py")):
        source.with_suffix(".pyc").write_bytes(_bytecode(source.read_bytes(), str(source), optimise=0))
        source.unlink()
    sys.path.insert(0, str(_PACKAGES))
    dataclass_cache = importlib.import_module("threesomes.dataclass_cache")
    dataclass_cache.install()
    from threesomes.webapp.phone import runtime, shell

    runtime.COMPILED_TEMPLATES.mkdir()
    flask_app = runtime.open_app()
    for template in flask_app.jinja_env.list_templates(["html"]):
        flask_app.jinja_env.get_template(template)
    (_OUT / "shell.json").write_text(json.dumps(shell.describe(flask_app)))
    dataclass_cache.save()
    ours = (path for path in _PACKAGES.glob("threesomes*/**/*") if path.is_file())
    _write_tar(_OUT / "app.tar", {str(path.relative_to(_PACKAGES)): path.read_bytes() for path in ours})


def _compiled(archive: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(archive) as files:
        for name in files.namelist():
            if name.endswith("/") or _UNUSED.search(name):
                continue
            if PurePosixPath(name).suffix == ".py":
                optimise = 0 if name.startswith(_READS_ITS_DOCSTRINGS) else 2
                yield f"{name}c", _bytecode(files.read(name), name, optimise)
            else:
                yield name, files.read(name)


def _bytecode(source: bytes, name: str, optimise: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimise)
    return importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)


def _write_tar(path: Path, files: dict[str, bytes]) -> None:
    with tarfile.open(path, "w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
