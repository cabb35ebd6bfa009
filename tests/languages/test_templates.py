"""No template holds words that cannot be translated."""

import re
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

TEMPLATES = Path(__file__).parents[2] / "templates"
NAMES = {"Threesomes", "Threed", "Ana", "Bo", "Cy", "Jk", "JOKER", "CSV", "JSON", "PDF"}


def sentences_in_code(node):
    """Strings that open with a capitalised word, outside a call that marks them."""
    is_marking = isinstance(node, nodes.Call) and getattr(node.node, "name", "") in ("_", "ngettext", "pgettext")
    if isinstance(node, nodes.Const) and isinstance(node.value, str) and re.match(r"[A-Z][a-z]", node.value):
        yield node.value
    for child in node.iter_child_nodes():
        if not (is_marking and isinstance(child, nodes.Const)):
            yield from sentences_in_code(child)


def words_in_markup(source):
    markup = re.sub(r"(?s){#.*?#}|{%.*?%}|{{.*?}}|&amp;\w+=|&\w+;|<(code|pre)\b.*?</\1>", " ", source)
    spoken = re.findall(r'(?:aria-label|placeholder|title|alt)="([^"]*)"', markup)
    # A macro or a block may hold attributes alone.
    text = re.sub(r'<[^>]*>|[\w-]+="[^"]*"|data-[\w-]+', " ", markup)
    return re.findall(r"[A-Za-z]{2,}", " ".join([text, *spoken]))


def unmarked(source):
    return [
        text
        for text in (*sentences_in_code(Environment().parse(source)), *words_in_markup(source))
        if text not in NAMES
    ]


def test_every_word_in_a_template_is_marked():
    found = {str(path.relative_to(TEMPLATES)): unmarked(path.read_text("utf-8")) for path in TEMPLATES.rglob("*.html")}
    assert not "\n".join(f"{name}: {words[:6]}" for name, words in sorted(found.items()) if words)


@pytest.mark.parametrize("source", ["<p>Save</p>", '<a title="Back"></a>', '{{ notice("Too late.") }}'])
def test_an_unmarked_word_is_seen(source):
    assert unmarked(source)
