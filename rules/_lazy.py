"""A package's offered names, each imported at first use, so that a command loads only what it needs."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def importer(package: str, **modules: str) -> Callable[[str], Any]:
    """A module's `__getattr__`, given the module of the package that each name is in."""

    def find(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return find
