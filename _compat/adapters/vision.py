"""For `threesomes.vision`."""

from pathlib import Path

from threesomes.vision.config import Config
from threesomes.vision.corners import Corner, Search, look
from threesomes.vision.crops import Pyramid
from threesomes.vision.networks import Networks


class CornerReader:
    def __init__(self, folder: Path, config: Config, threads: int) -> None:
        self._networks, self._config = Networks(folder, threads), config

    def look(self, pyramid: Pyramid, ratio: float, known: list[Corner]) -> list[Corner]:
        return self._networks.run(look(pyramid, ratio, Search(known), self._config)).corners
