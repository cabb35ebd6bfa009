"""What a release offers to programs, as plain values: its names, routes, flags and OpenAPI document."""

import ast
import inspect
import re
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from threesomes.training.__main__ import main as training
from threesomes.webapp.cli import _commands

PACKAGES = ("rules", "vision", "webapp", "training")


def every_public_name():
    """Each name without a leading underscore, by the module that defines it. Release 1.0 offers all of these."""
    offered = {}
    for package in PACKAGES:
        folder = Path(str(files(f"threesomes.{package}")))
        for path in sorted(folder.rglob("*.py")):
            parts = [part for part in path.relative_to(folder).with_suffix("").parts if part != "__init__"]
            # Alembic's env.py is a script, which only Alembic can run.
            if not any(part.startswith("_") and part != "__main__" for part in parts) and parts[-1:] != ["env"]:
                offered[".".join(["threesomes", package, *parts])] = _defined_in(path)
    return offered


def declared_names():
    """The names in each package's `__all__`. Later releases offer these."""
    modules = (f"threesomes.{package}" for package in PACKAGES)
    return {module: names for module in modules if (names := getattr(import_module(module), "__all__", None))}


def shapes(offered):
    return {
        module: {name: shape(getattr(import_module(module), name)) for name in names}
        for module, names in offered.items()
    }


def shape(value):
    """A function's parameters; a class's, and those of its members; or nothing, for a constant."""
    if inspect.isclass(value) and value.__module__.startswith("threesomes"):
        return {"parameters": parameters(value), "members": {name: _member(value, name) for name in _members(value)}}
    return {"parameters": parameters(value)} if inspect.isroutine(inspect.unwrap(value)) else {}


def parameters(function):
    """As Python writes them, with `=` for any default: ["photo", "*", "expect="]."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # An exception that has the built-in constructor.
        return None
    written = []
    for parameter in signature.parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(name.startswith("*") for name in written):
            written.append("*")
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        written.append(stars + parameter.name + ("" if parameter.default is parameter.empty else "="))
    return written


def routes(app):
    """The names of an address's variables are nothing to a caller, so they are left out."""
    return sorted(
        {
            f"{method} {re.sub(r'<[^>]*>', '*', rule.rule)}"
            for rule in app.url_map.iter_rules()
            for method in rule.methods - {"HEAD", "OPTIONS"}
        }
    )


def flags():
    """Each command's flags."""
    commands = {"threesomes": _commands, "python -m threesomes.training": training}
    commands |= {f"threesomes {name}": command for name, command in _commands.commands.items()}
    return {
        name: sorted(flag for option in command.params for flag in option.opts if flag.startswith("-"))
        for name, command in commands.items()
    }


def _defined_in(path):
    names = []
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            stored = [one for target in targets for one in ast.walk(target) if isinstance(one, ast.Name)]
            assigned = [one.id for one in stored if isinstance(one.ctx, ast.Store)]
            names += ast.literal_eval(node.value) if assigned == ["__all__"] else assigned
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def _members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("threesomes")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def _member(cls, name):
    member = getattr(cls, name, None)
    return parameters(member) if inspect.isfunction(member) or inspect.ismethod(member) else None
