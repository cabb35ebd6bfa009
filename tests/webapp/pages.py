"""Reading a page as a player would."""

import html
import re


def words(response):
    """A page's text, with each card as it is said."""
    return _said(response.text)


def _said(markup):
    said = re.sub(r'<span [^>]*role="img"\s+aria-label="([^"]*)">.*?</span>', r" [\1] ", markup, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?bdi>", "", said))).split())


def link(response, label):
    """Where the link with this accessible name leads."""
    links = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', response.text, re.S)
    return next(html.unescape(url) for url, inside in links if re.sub(r"[][]| Scrap", "", _said(inside)) == label)


def hidden_fields(response, action):
    """What the form whose action ends in this way would send."""
    form, fields = re.search(rf'<form [^>]*action="[^"]*{action}".*?</form>', response.text, re.S)[0], {}
    for name, value in re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', form):
        fields.setdefault(name, []).append(html.unescape(value))
    return fields
