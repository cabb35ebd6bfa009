"""The steps by which the drafts of one scope came to be as they are. Pure values, with no storage."""

from dataclasses import dataclass, replace
from typing import Any, Self


@dataclass(frozen=True)
class Step:
    """One thing that the player did, which one undo takes back."""

    states: dict[str, Any]
    """The new state of each draft that it changed, as JSON. None takes a draft away."""
    page: str | None
    """The address at which its effect is seen."""
    at: float


@dataclass(frozen=True)
class History:
    done: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()
    """The next to be redone comes last."""
    undone_at: int = 0
    """Where the record stood at the last undo. What was undone in the record since must be redone first."""
    last_key: str = ""
    """The key of the last undo or redo, and the page that it led to, so that a retry changes nothing."""
    last_page: str | None = None

    @property
    def states(self) -> dict[str, Any]:
        """Each draft as it is now."""
        newest = {name: state for step in self.done for name, state in step.states.items()}
        return {name: state for name, state in newest.items() if state is not None}

    @property
    def names(self) -> set[str]:
        """The drafts that there are, or that undo or redo could bring back."""
        return {name for step in self.done + self.undone for name, state in step.states.items() if state is not None}

    def then(self, step: Step, *, joins_last: bool) -> Self:
        if joins_last and self.done:
            return replace(self, done=(*self.done[:-1], _joined(self.done[-1], step)), undone=())
        return replace(self, done=(*self.done, step), undone=())

    def shortened(self) -> Self:
        """The same drafts, with the two oldest steps made one."""
        first = _joined(*self.done[:2])
        kept = {name: state for name, state in first.states.items() if state is not None}
        return replace(self, done=(replace(first, states=kept), *self.done[2:]))

    def without(self, prefix: str) -> Self:
        """As if the drafts whose names start with this had never been."""

        def cleared(steps: tuple[Step, ...]) -> tuple[Step, ...]:
            others = ({name: it for name, it in step.states.items() if not name.startswith(prefix)} for step in steps)
            return tuple(replace(step, states=states) for step, states in zip(steps, others, strict=True) if states)

        return replace(self, done=cleared(self.done), undone=cleared(self.undone))

    def undo(self, key: str, record_at: int) -> Self:
        return type(self)(self.done[:-1], (*self.undone, *self.done[-1:]), record_at, key, _last_page(self.done))

    def redo(self, key: str) -> Self:
        done = (*self.done, *self.undone[-1:])
        return replace(self, done=done, undone=self.undone[:-1], last_key=key, last_page=_last_page(self.undone))


def _joined(first: Step, second: Step) -> Step:
    return Step(first.states | second.states, second.page or first.page, second.at)


def _last_page(steps: tuple[Step, ...]) -> str | None:
    return steps[-1].page if steps else None
