"""Things that games need besides their logs, and that go wherever a browser's games go. Threed's art sets are such."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from sqlalchemy import Connection

from threesomes.webapp.storage.games import AnyGame


@dataclass(frozen=True, slots=True)
class Holder:
    """Whom an imported attachment is kept for: a browser, or for a script, the session that came with it."""

    browser: str | None = None
    session_id: str | None = None


Store = Callable[[Connection, Holder], bool]
"""Stores a checked attachment inside the import's transaction, and says whether it was new to its holder."""


class Attachments(ABC):
    field: ClassVar[str]
    """Their list in an exported file."""
    shape: ClassVar[Any] = dict[str, Any]
    """The type of one of them there, for the API's document."""

    @abstractmethod
    def counted(self, count: int) -> str:
        """A message such as "2 art sets"."""

    @abstractmethod
    def used_by(self, game: AnyGame) -> set[str]:
        """The ids of those that a game needs."""

    @abstractmethod
    def of_browser(self, browser: str) -> Sequence[str]:
        """The ids of those that a browser lists."""

    @abstractmethod
    def export(self, attachment_id: str) -> dict[str, Any] | None:
        """One of them as JSON, or None if there is nothing to carry."""

    @abstractmethod
    def read(self, exported: object) -> Store:
        """Check what `export` gave, and store nothing yet. Raises `RuleError`."""

    @abstractmethod
    def share(self, connection: Connection, attachment_id: str, browser: str) -> None:
        """List one for another browser too."""
