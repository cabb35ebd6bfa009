"""The way to the server's own HTTPS."""

from unittest.mock import patch

from threesomes.webapp.http import https
from threesomes.webapp.http.network import OwnHttps


def the_warning(phone):
    phone.goto("/https")
    yield "without HTTPS"
    with patch.object(https, "own_https", lambda: OwnHttps(8443, 8000, bytes)):
        phone.goto("/https")
    yield "explained"
