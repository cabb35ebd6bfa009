"""The examples in docs/python.md run, and show every name that is offered."""

import re
import shutil
from pathlib import Path

import pytest

from tests.releases.surface import declared_names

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
    assert shown == {(package, name) for package, names in declared_names().items() for name in names}
