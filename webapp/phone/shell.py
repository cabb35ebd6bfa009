"""What the service worker must know of the app while Python is not running."""

from typing import Final, TypedDict

from flask import Flask, render_template
from markupsafe import Markup
from werkzeug.test import create_environ

from threesomes.webapp.http.safety import CONTENT_SECURITY_POLICY
from threesomes.webapp.languages.choosing import LANGUAGES

ROOT: Final = "/@root"
"""Stands for the site's own path, which is known only in the browser."""

POLICY: Final = (
    CONTENT_SECURITY_POLICY.replace("script-src 'self'", "script-src 'self' blob: 'wasm-unsafe-eval'")
    .replace("style-src 'self'", "style-src 'self' blob:")
    .replace("form-action 'self'", "form-action 'none'")
)
"""The page makes blobs of stored files, and hands each form to Python itself."""
META_POLICY: Final = "; ".join(rule for rule in POLICY.split("; ") if not rule.startswith("frame-ancestors"))
"""A <meta> element cannot forbid framing, so the shell's script refuses to start in a frame."""


class Shell(TypedDict):
    shell: str
    """The page that is shown while the app is stored and started."""
    folders: list[str]
    """The first part of every route. Anything else under the site's path may be another site's."""
    policy: str


def describe(app: Flask) -> Shell:
    def render(template: str, language: str, **variables: object) -> str:
        with app.request_context(
            create_environ("/", f"https://localhost{ROOT}", headers={"Accept-Language": language})
        ):
            return render_template(template, **variables)

    startings = {code: Markup(render("phone/starting.html", code)) for code in LANGUAGES}
    return Shell(
        shell=render("phone/shell.html", "en", startings=startings),
        folders=sorted({rule.rule.split("/")[1] for rule in app.url_map.iter_rules()}),
        policy=POLICY,
    )
