"""What work on photos needs from either of the app's two homes.

The work is written as a *job*: a generator that yields what it needs (a file decoded, a network run, pixels encoded)
and is sent the answer. A server answers at once. A browser answers later, so there the view is left at `run`, and is
called again when the job's result is at hand. Hence two rules: a view changes nothing before its last `run`, and a job
uses nothing but its arguments.
"""

from collections.abc import Generator
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from threesomes.vision.imaging import Pixels
from threesomes.vision.networks import Ask

_Result = TypeVar("_Result")


class Decode(NamedTuple):
    """Answered with a `Photo`, which may be reduced, but not to a long side of under `long_side`."""

    data: bytes
    long_side: int


class Encode(NamedTuple):
    """Answered with the bytes of a JPEG."""

    pixels: Pixels
    quality: int


Need: TypeAlias = Decode | Encode | Ask
Job: TypeAlias = Generator[Need, Any, _Result]


class Runner(Protocol):
    """How a home does jobs. The static site puts its own in `app.extensions["photos"]`."""

    def run(self, job: Job[_Result], *, frame: bool) -> _Result: ...

    def run_at_once(self, job: Job[_Result]) -> _Result:
        """For a job too small to be worth a turn."""
