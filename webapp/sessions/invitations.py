"""A link for another phone, with its QR code."""

from dataclasses import dataclass
from functools import lru_cache

from flask import request
from markupsafe import Markup

from threesomes.webapp.http import network


@dataclass(frozen=True, slots=True)
class Invitation:
    link: str
    others: dict[int, str]
    """The server's other addresses, each by the value of `address` that asks for it."""

    @property
    def is_local(self) -> bool:
        """It would send another phone to itself."""
        return network.is_loopback(self.link)

    @property
    def qr(self) -> Markup:
        return _qr_code(self.link)


def invitation(path: str) -> Invitation:
    """A path from `url_for`, at the server's likeliest address or at the one that the request asks for."""
    origins = dict(enumerate(network.origins()))
    asked = request.values.get("address", 0, type=int)
    return Invitation(origins.pop(asked if asked in origins else 0) + path, origins)


@lru_cache(maxsize=16)
def _qr_code(link: str) -> Markup:
    import segno

    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=2, svgclass=None, lineclass=None))
