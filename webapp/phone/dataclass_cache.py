"""The methods that `dataclasses` writes, compiled once by the build and not at every start on a phone.

The build moves this to `threesomes.dataclass_cache`, so that it can be installed before the app is imported.
"""

import dataclasses
import marshal
from pathlib import Path
from types import CodeType
from typing import Any, Final

_FILE: Final = Path("/packages/threesomes/compiled-methods")

_compiled: Final[dict[str, CodeType]] = {}


def install() -> None:
    if _FILE.exists():
        _compiled.update(marshal.loads(_FILE.read_bytes()))
    vars(dataclasses)["exec"] = _exec


def save() -> None:
    _FILE.write_bytes(marshal.dumps(_compiled))


def _exec(source: str, *namespaces: dict[str, Any]) -> None:
    if source not in _compiled:
        _compiled[source] = compile(source, "<string>", "exec")
    exec(_compiled[source], *namespaces)
