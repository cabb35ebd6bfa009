"""Reading a page as a player would."""

import html
import re


def words(response):
    """A page's text, with each card as it is said."""
    said = re.sub(r'<span class="card [^>]*aria-label="([^"]*)">.*?</span>', r" [\1] ", response.text, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?bdi>", "", said))).split())


def link(response, label):
    """Where the link with this accessible name leads."""
    return html.unescape(re.search(rf'<a href="([^"]*)" aria-label="{label}', response.text)[1])


def hidden_fields(response, action):
    """What the form whose action ends in this way would send."""
    form, fields = re.search(rf'<form [^>]*action="[^"]*{action}".*?</form>', response.text, re.S)[0], {}
    for name, value in re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', form):
        fields.setdefault(name, []).append(html.unescape(value))
    return fields
