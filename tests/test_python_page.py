"""The examples in docs/python.md run, and show every name that is offered."""

import re
import shutil
from importlib import import_module
from pathlib import Path

import pytest

PACKAGES = ("threesomes.rules", "threesomes.vision", "threesomes.webapp")
ROOT = Path(__file__).parent.parent
EXAMPLES = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_runs_and_its_assertions_hold(example, tmp_path, monkeypatch):
    shutil.copy(ROOT / "webapp/static/sample.jpg", tmp_path / "table.jpg")
    monkeypatch.chdir(tmp_path)
    assert "assert" in example
    exec(example, {})


def test_the_examples_import_every_offered_name_and_no_other():
    imports = re.findall(r"from (threesomes\S*) import (.*)", "\n".join(EXAMPLES))
    shown = {(package, name) for package, names in imports for name in names.split(", ")}
    declared = {name: import_module(name).__all__ for name in PACKAGES}
    assert shown == {(package, name) for package, names in declared.items() for name in names}
