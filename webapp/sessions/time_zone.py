"""The players' time zone. A game keeps the one that it began in, and pages give days in the phone's."""

import time
from datetime import datetime
from typing import Final

from flask import Flask, request

from threesomes.webapp.table.clock import moment

MAX_UTC_OFFSET: Final = 15 * 60


def install(app: Flask) -> None:
    app.extensions["utc_offset"] = utc_offset
    app.add_template_filter(local_time)


def utc_offset() -> int:
    """The players' time zone in minutes east of UTC, which every page puts in a cookie. For a script, the server's."""
    sent = request.cookies.get("utc_offset", type=int)
    return sent if sent is not None and abs(sent) <= MAX_UTC_OFFSET else time.localtime().tm_gmtoff // 60


def local_time(seconds: float) -> datetime:
    """A stored time, as the caller's clock would show it."""
    return moment(max(0, seconds + 60 * utc_offset()))
