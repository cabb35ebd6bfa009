"""Pictures to cards, to Threed's grid, and to the turns of a watched table. It knows nothing of the web."""

import os
from typing import TYPE_CHECKING

from threesomes.rules._lazy import importer

# onnxruntime reads this when it is imported, and reports usage unless it is set.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = ["PhotoError", "Reading", "Recogniser", "SeenCard", "decode"]

if TYPE_CHECKING:
    from threesomes.vision.photo import PhotoError, decode
    from threesomes.vision.reading import Reading, SeenCard
    from threesomes.vision.recogniser import Recogniser
else:
    __getattr__ = importer(
        __name__, PhotoError="photo", Reading="reading", Recogniser="recogniser", SeenCard="reading", decode="photo"
    )
