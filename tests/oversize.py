"""Requests that are too long or too wide, for every field of every route. A new route joins by itself."""

import inspect
import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import Flask

from threesomes.webapp.http import limits

FORM, JSON, MULTIPART = "application/x-www-form-urlencoded", "application/json", "multipart/form-data; boundary=b"
# Marks out of order take quadratic time to normalise, and cards are slow to parse.
FILLINGS = ("\u0301\u0316", "as", "3h 4d ", "9", "\U0001f0a1")


@dataclass(frozen=True)
class Route:
    method: str
    rule: str
    fields: list[str]
    allowance: limits.Allowance

    def path(self, **values: str) -> str:
        """With a value for each placeholder: the one given, the first that it lists, or 1."""

        def fill(found: re.Match[str]) -> str:
            listed = re.match(r"any\((\w+)", found[1] or "")
            return values.get(found[2]) or (listed[1] if listed else "1")

        return re.sub(r"<(?:([^>]*):)?(\w+)>", fill, self.rule)


@dataclass(frozen=True)
class Sending:
    about: str
    query: str = ""
    content_type: str = JSON
    body: bytes = b""


def routes(app: Flask) -> list[Route]:
    """Each with the fields that its module or the OpenAPI document names for it. Any others are dealt round."""
    document = app.test_client().get("/api/v1/openapi.json").get_json()
    known = set(_properties(document))
    for template in Path(str(files("threesomes.templates"))).rglob("*.html"):
        known |= set(re.findall(r'\bname="(\w+)', template.read_text(encoding="utf-8")))
    found = []
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        source = inspect.getsource(inspect.getmodule(view) or view)
        own = known & set(re.findall(r'(?:"|^    )(\w+)[":]', source, re.MULTILINE))
        own |= set(re.findall(r'(?:args|form|files)(?:\.\w+\(|\[)"(\w+)"', source))
        for method in sorted((rule.methods or set()) - {"HEAD", "OPTIONS"}):
            found.append(Route(method, rule.rule, sorted(own | {"unheard_of"}), limits.allowance_of(view)))
    posting = [route for route in found if route.method != "GET"]
    for place, name in enumerate(sorted(known - {name for route in posting for name in route.fields})):
        posting[place % len(posting)].fields.append(name)
    return found


def _properties(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value.get("properties", ())
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _properties(inner)


def filling(rng: random.Random, length: int) -> str:
    return ("a" + rng.choice(FILLINGS) * length)[:length]


def too_much(route: Route, rng: random.Random, *, times: int = 1) -> Iterator[Sending]:
    """For each field, a value that is too long and one that is too wide: just so, or `times` over."""
    ways = ["query"] if route.method == "GET" else ["query", "multipart", "form", "json"]
    if route.allowance.body is not None:
        # The route reads this body itself.
        ways = ways[:2]
    for field in route.fields:
        long = filling(rng, route.allowance.text * times + 1)
        yield sending(rng.choice(ways), f"a long {field}", {field: [long]})
        yield sending(rng.choice(ways), f"a wide {field}", {field: ["as"] * (limits.MAX_ITEMS * times + 1)})
    yield sending(rng.choice(ways), "many fields", {f"f{n}": ["1"] for n in range(limits.MAX_ITEMS * times + 1)})
    yield sending(rng.choice(ways), "a long name", {filling(rng, route.allowance.text * times + 1): ["1"]})


def sending(way: str, about: str, fields: dict[str, list[str]]) -> Sending:
    about = f"{about} as {way}"
    if way == "query":
        return Sending(about, query=urlencode(fields, doseq=True))
    if way == "form":
        return Sending(about, content_type=FORM, body=urlencode(fields, doseq=True).encode())
    if way == "json":
        plain = {name: values if len(values) > 1 else values[0] for name, values in fields.items()}
        return Sending(about, body=json.dumps(plain, ensure_ascii=False).encode())
    parts = (
        f'--b\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
        for name, values in fields.items()
        for value in values
    )
    return Sending(about, content_type=MULTIPART, body=f"{''.join(parts)}--b--\r\n".encode())
