"""What a game supplies to be watched: a `Watcher`, and templates/KIND/watch.html, which extends watching/page.html.

A watcher keeps nothing between requests. Its *memory* is text that goes to the page with each result and comes back
with the next frame, so any worker can take that frame. The memory is "" at first, and after a reload.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game
from threesomes.rules.game import Move, Rules, State
from threesomes.vision.watching.stillness import WHOLE_FRAME, Area
from threesomes.webapp.photos.viewfinder import Marker


class Frame(NamedTuple):
    """A picture of the table at rest. Frames come in the order in which they were taken, however late."""

    jpeg: bytes
    seconds: float
    """When it was taken, by the page's clock."""
    unrest: float
    """For how many seconds before that the table may have been changing unseen: 0 if nothing has moved."""


class Marks(NamedTuple):
    """What to draw over the camera's picture, and a line to go under it."""

    size: tuple[int, int]
    markers: Sequence[Marker]
    caption: str


class Question(NamedTuple):
    """Shown and spoken, until a result comes without it."""

    text: str
    choices: str = ""
    """HTML, with buttons made by the macro `choice`."""
    wait: float = 0
    """Seconds for which to keep quiet about it, since it may pass by itself."""
    topic: str = ""
    """Questions of one topic share that wait, however their words change. By default, the text."""


class Result(NamedTuple):
    memory: str
    again: float | None = None
    """Seconds after which to send another frame even if nothing moves."""
    area: Area = WHOLE_FRAME
    """The part of the frame in which movement matters."""
    marks: Marks | None = None
    question: Question | None = None


class Announcement(NamedTuple):
    key: str
    """A page says each key once, however often it is drawn."""
    text: str
    switch: str = ""
    """It is said only while the switch of this name is on."""
    repeated: str | None = None
    """What *Say it again* says in its place, if that differs."""
    asks: bool = False
    """It is a question, so it is said even when watching has only just begun."""


class Watcher(ABC, Generic[State, Move]):
    rules: Rules[State, Move]

    @abstractmethod
    def read(self, game: Game[State, Move], frame: Frame, memory: str) -> Result:
        """Read a frame with `jobs.run(job, frame=True)`, then record the entries that it shows, if any."""

    @abstractmethod
    def answer(self, game: Game[State, Move], fields: MultiDict[str, str], seconds: float, memory: str) -> Result:
        """Act on the fields of the choice that a player tapped. Raises `RuleError`."""

    @abstractmethod
    def announcements(self, game: Game[State, Move]) -> Sequence[Announcement]:
        """What to say of the game as it stands. It must be enough to play by, without the screen."""

    def context(self, game: Game[State, Move]) -> Mapping[str, object]:
        """Further variables for watch.html."""
        return {}

    def stamp(self, game: Game[State, Move]) -> str:
        """Text that changes whenever the page must be drawn again."""
        return str(game.version)
