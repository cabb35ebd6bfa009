"""Photos to cards, and frames to the changes on a watched table. It knows nothing of the web."""

from threesomes.vision.photo import PhotoError, decode
from threesomes.vision.reading import Reading, SeenCard
from threesomes.vision.recogniser import Recogniser

__all__ = ["PhotoError", "Reading", "Recogniser", "SeenCard", "decode"]
