"""Running jobs in a browser, which decodes, encodes and runs the networks only asynchronously.

A view cannot wait for that. So the runner leaves the view by raising `Later`; the job is fed until it ends; and the
request is made again, when the runner has the result at hand.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, Final, TypeVar

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.messages import _
from threesomes.vision.errors import check_size, check_weight
from threesomes.vision.photo import Photo, PhotoError
from threesomes.webapp.photos.jobs import Decode, Encode, Job, Need

_Result = TypeVar("_Result")

_current: Final[ContextVar["Work"]] = ContextVar("work")


class Later(BaseException):
    """Not an `Exception`, so that it passes Flask's error handlers, and any of a view's."""


class BrowserRunner:
    def run(self, job: Job[_Result], *, frame: bool) -> _Result:
        return self.run_at_once(job)

    def run_at_once(self, job: Job[_Result]) -> _Result:
        result: _Result = _current.get().result_of(job)
        return result


class Work:
    """The jobs of one request, in the order in which it asks for them."""

    def __init__(self) -> None:
        self.need: Need | None = None
        """What the job in hand waits for."""
        self._job: Job[Any]
        self._outcomes: list[tuple[object, Exception | None]] = []
        self._asked = 0

    @contextmanager
    def attempted(self) -> Iterator[None]:
        """Around each making of the request."""
        self._asked = 0
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def result_of(self, job: Job[Any]) -> Any:
        if self._asked == len(self._outcomes):
            self._job = job
            self._advance(partial(next, job))
            if self.need is not None:
                raise Later
        result, error = self._outcomes[self._asked]
        self._asked += 1
        if error:
            raise error
        return result

    def supply(self, arrays: Sequence[NDArray[Any]], failure: str) -> None:
        """Give the job the browser's answer to its need, or the reason why there is none."""
        try:
            answer = _answer(self.need, arrays, failure)
        except PhotoError as error:
            self._advance(partial(self._job.throw, error))
        else:
            self._advance(partial(self._job.send, answer))

    def _advance(self, step: Callable[[], Need]) -> None:
        self.need = None
        try:
            self.need = step()
        except StopIteration as finished:
            self._outcomes.append((finished.value, None))
        except Exception as error:
            self._outcomes.append((None, error))


def described(need: Need | None) -> dict[str, object]:
    """A need as `static/pictures-worker.js` takes it."""
    assert need is not None
    if isinstance(need, Decode):
        return {"kind": "decode", "data": memoryview(need.data), "longSide": need.long_side}
    pixels = np.ascontiguousarray(need.pixels)
    picture = {"data": pixels.reshape(-1).data, "shape": list(pixels.shape), "type": pixels.dtype.name}
    if isinstance(need, Encode):
        return {"kind": "encode", "quality": need.quality, **picture}
    return {"kind": "network", "name": need.network, **picture}


def array(data: memoryview, kind: str, shape: list[int]) -> NDArray[Any]:
    return np.frombuffer(data, kind).reshape(shape)


def _answer(need: Need | None, arrays: Sequence[NDArray[Any]], failure: str) -> object:
    if isinstance(need, Decode):
        return _photo(need.data, arrays)
    if failure:
        sentence = _(
            "This phone could not read that photo ({reason}). Close other apps, or enter the cards by hand.",
            reason=failure,
        )
        raise PhotoError(sentence, code="not_read")
    return arrays[0].tobytes() if isinstance(need, Encode) else list(arrays)


def _photo(data: bytes, arrays: Sequence[NDArray[Any]]) -> Photo:
    check_weight(data)
    if not arrays:
        sentence = _("That file is not a JPEG or other picture that this browser opens. Take a photo instead.")
        raise PhotoError(sentence, code="unknown_format")
    pixels, (width, height) = arrays
    check_size(width, height)
    return Photo(pixels, int(width), int(height))
