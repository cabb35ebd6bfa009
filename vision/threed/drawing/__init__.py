"""The cards that we print. The modules here need OpenCV, Pillow and ReportLab, so only a server imports them."""

from typing import Final

PAPERS: Final = {"A4": (595.276, 841.89), "Letter": (612.0, 792.0)}
"""What a set can be printed on, with each size in points."""
