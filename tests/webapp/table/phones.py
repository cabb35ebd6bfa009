"""A phone without JavaScript, which sends a page's own forms with their own hidden fields."""

import html
import re

from tests.webapp.pages import hidden_fields


class Phone:
    def __init__(self, app, game):
        self.client, self.table = app.test_client(), f"/games/{game['id']}"
        self.open()

    def open(self, path=""):
        self.page = self.client.get(self.table + path, follow_redirects=True)
        return self.page

    def send(self, action, *, reply_is_lost=False, **typed):
        """Send the form whose action ends in this way."""
        url = html.unescape(re.search(rf'<form [^>]*action="([^"]*{action})"', self.page.text)[1])
        form = hidden_fields(self.page, action) | typed
        reply = self.client.post(url, data=form, follow_redirects=not reply_is_lost)
        if not reply_is_lost:
            self.page = reply
        return reply

    def type(self, action="/entries", **typed):
        """What the page's script does as a form is filled in."""
        url = html.unescape(re.search(r'data-keep="([^"]*)"', self.page.text)[1])
        self.client.post(url, data=hidden_fields(self.page, action) | typed)

    def field(self, name):
        return re.search(rf'<input [^>]*name="{name}"[^>]*value="([^"]*)"', self.page.text)[1]
