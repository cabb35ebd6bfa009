"""Keeps released names working after they have moved. The app itself uses none of them.

`moved.py` is the table, and `adapters/` stands in for what changed shape. An adapter loads when its name is used.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from threesomes._compat.moved import MODULES, NAMES

_ROOT = "threesomes."
_OLD = {_ROOT + module for module in (*MODULES, *NAMES)}
_PARENTS = {module.rpartition(".")[0] for module in _OLD}


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
        for name in (_OLD | _PARENTS) & sys.modules.keys():
            sys.modules[name].__class__ = _WithOldNames


class _WithOldNames(ModuleType):
    """A module that looks in the table for whatever it lacks."""

    def __getattr__(self, name: str) -> Any:
        module = self.__name__.removeprefix(_ROOT)
        if name in NAMES.get(module, {}):
            return resolve_name(_ROOT + NAMES[module][name])
        if f"{self.__name__}.{name}" in _OLD and f"{self.__name__}.{name}" not in sys.modules:
            return import_module(f"{self.__name__}.{name}")
        if module in MODULES and not name.startswith("__"):
            return getattr(import_module(_ROOT + MODULES[module]), name)
        if name == "__all__":
            return self._every_name(module)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def _every_name(self, module: str) -> list[str]:
        """For `import *`."""
        today = import_module(_ROOT + MODULES[module]) if module in MODULES else self
        return [name for name in (*vars(today), *NAMES.get(module, ())) if not name.startswith("_")]


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _OLD and name not in _PARENTS:
            return None
        others = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, others), None)
        # A folder that was moved can leave its __pycache__ behind, which has no loader.
        if spec is None or spec.loader is None:
            return ModuleSpec(name, _Loader(None), is_package=name in _PARENTS)
        spec.loader = _Loader(spec.loader)
        return spec


class _Loader(Loader):
    """Loads a module as usual, if it is still there, and then lets it answer to its old names."""

    def __init__(self, usual: Loader | None) -> None:
        self._usual = usual

    def exec_module(self, module: ModuleType) -> None:
        if self._usual is not None and module.__spec__ is not None:
            module.__loader__ = module.__spec__.loader = self._usual
            self._usual.exec_module(module)
        module.__class__ = _WithOldNames
