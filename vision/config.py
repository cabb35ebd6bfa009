"""The numbers that belong with a pair of trained networks, kept beside them in `config.json`."""

import json
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

MODELS = Path(str(files("threesomes.models")))


@dataclass(frozen=True)
class Config:
    first_look: int
    """The long side, in pixels, at which the finder first sees a photo."""
    closest_look: int
    """The longest side at which it looks again."""
    candidate: float
    """The finder's score from which a place is shown to the reader."""
    temperature: float
    """Divides the reader's logits."""
    report: float
    """The chance that a card is there, under that name, from which it is reported."""
    sure: float
    """The confidence from which the user is not asked."""


def load_config(folder: Path = MODELS) -> Config:
    return Config(**json.loads((folder / "config.json").read_text(encoding="utf-8")))
