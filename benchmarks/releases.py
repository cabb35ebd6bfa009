"""The last release, taken from the repository's history, to be measured beside this code."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LAST_RELEASE = "9693ac4"

# An editable install's finder would otherwise come first.
_RUN_THERE = """
import sys, types
package = sys.modules["threesomes"] = types.ModuleType("threesomes")
package.__path__ = [sys.argv.pop(1)]
exec(sys.argv.pop(1))
"""


@contextmanager
def checked_out() -> Iterator[Path]:
    archive = subprocess.check_output(["git", "archive", LAST_RELEASE], cwd=Path(__file__).parent.parent)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(Path(folder, "threesomes"), filter="data")
        yield Path(folder, "threesomes")


def python(release: Path) -> list[str]:
    """The start of a command that runs its next argument as Python, with `threesomes` imported from that folder."""
    return [sys.executable, "-P", "-c", _RUN_THERE, str(release)]
