"""What the service worker must know of the app while Python is not running."""

from typing import Final, TypedDict

from flask import Flask, render_template
from werkzeug.test import create_environ

from threesomes.webapp.http.safety import CONTENT_SECURITY_POLICY

ROOT: Final = "/@root"
"""Stands for the site's own path, which is known only in the browser."""

POLICY: Final = CONTENT_SECURITY_POLICY.replace("script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'")
META_POLICY: Final = "; ".join(rule for rule in POLICY.split("; ") if not rule.startswith("frame-ancestors"))
"""A <meta> element cannot forbid framing, so the shell's script refuses to start in a frame."""


class Shell(TypedDict):
    shell: str
    """The page that is shown while the app is stored and started."""
    folders: list[str]
    """The first part of every route. Anything else under the site's path may be another site's."""
    policy: str


def describe(app: Flask) -> Shell:
    with app.request_context(create_environ("/", f"https://localhost{ROOT}")):
        shell = render_template("phone/shell.html")
    return Shell(
        shell=shell,
        folders=sorted({rule.rule.split("/")[1] for rule in app.url_map.iter_rules()}),
        policy=POLICY,
    )
