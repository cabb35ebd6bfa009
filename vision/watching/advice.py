"""What would help, when the trouble lies with the phone's place or the light."""

import math
from collections.abc import Collection
from typing import Final

from threesomes.rules.messages import _
from threesomes.vision.reading import Problem
from threesomes.vision.watching.tracking import View

_TOO_LOW: Final = math.radians(71)
"""A tilt from which the far cards are slivers."""


def advice(view: View | None, problems: Collection[Problem]) -> str | None:
    if "dark" in problems:
        return _("It is too dark. Add some light.")
    if view and view.tilt >= _TOO_LOW:
        return _("Raise the phone.")
    if view and "distant" in problems:
        return _("Move the phone closer.")
    if view and "blurred" in problems:
        return _("The picture is blurred. Wipe the lens, or move the phone.")
    return None
