"""Settings from the environment, parsed strictly: a bad one stops start-up with a hint."""

import difflib
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final, Self
from urllib.parse import urlsplit

from sqlalchemy.engine import make_url
from sqlalchemy.exc import ArgumentError

PREFIX_PATTERN: Final = re.compile(r"(/[\w~-][\w.~-]*)*/?", re.ASCII)
"""A path that the app may be served under."""

_PREFIX: Final = "THREESOMES_"
# These have the names that hosts and WSGI give them.
_USUAL_NAMES: Final = {"database_url": "DATABASE_URL", "script_name": "SCRIPT_NAME"}
_SHORTEST_SECRET: Final = 32


class SettingsError(Exception):
    """The app cannot start. The message is one line that says what to change."""


def _default_data_dir() -> Path:
    import platformdirs

    return platformdirs.user_data_path("threesomes", appauthor=False)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each field is set by THREESOMES_ and its name in capitals, but for DATABASE_URL and SCRIPT_NAME."""

    data_dir: Path = field(default_factory=_default_data_dir)
    database_url: str | None = field(default=None, repr=False)
    """None keeps an SQLite file in `data_dir`."""
    host: str = "0.0.0.0"
    port: int = 8000
    workers: int = 2
    threads: int = 8
    photo_slots: int = 1
    """How many photos one worker reads at once."""
    proxies: int = 0
    """How many proxies stand in front, whose X-Forwarded headers are believed."""
    rate_limit: int = 300
    """Requests a second from one address to one worker, over a long run. 0 is no limit."""
    public_url: str | None = None
    """The address that other phones are sent to, where a request does not show it."""
    secret_key: str | None = field(default=None, repr=False)
    """None uses the one that is made at first start and kept in the database."""
    https: bool = True
    """False switches off the server's own HTTPS."""
    https_port: int | None = None
    """None takes the first free port from 8443, and serves HTTPS only where phones can reach it."""
    script_name: str = ""
    """The path that the app is served under, where `public_url` does not give one."""
    client_timeout: int = 20
    """Seconds that a client may stall before its connection is closed."""
    database_mb: int = 5000
    """The size at which the database takes no new games."""

    @property
    def public_origin(self) -> str | None:
        """`public_url` without its path."""
        return None if self.public_url is None else "://".join(urlsplit(self.public_url)[:2])

    @property
    def prefix(self) -> str:
        return (urlsplit(self.public_url or "").path or self.script_name).rstrip("/")

    @classmethod
    def from_environment(
        cls,
        environ: Mapping[str, str] = os.environ,
        *,
        host: str | None = None,
        port: int | None = None,
        data_dir: Path | str | None = None,
        https_port: int | None = None,
        https: bool | None = None,
    ) -> Self:
        """Read the settings. Those given by name come from the command line, and win."""
        variables = {_USUAL_NAMES.get(name, _PREFIX + name.upper()): name for name in _READERS}
        _refuse_misspelt(environ, list(variables))
        given = {name: (variable, environ.get(variable, "").strip()) for variable, name in variables.items()}
        # Kubernetes sets THREESOMES_PORT=tcp://... for a service of that name, and likewise for threesomes-https.
        given |= {name: (source, "") for name, (source, text) in given.items() if text.startswith("tcp://")}
        if not given["port"][1]:
            given["port"] = ("PORT", environ.get("PORT", "").strip())
        flags = {"host": host, "port": port, "data_dir": data_dir, "https_port": https_port, "https": https}
        for name, value in flags.items():
            if value is not None:
                given[name] = ("--" + name.replace("_", "-"), str(value))
        values: dict[str, Any] = {}
        for name, (source, text) in given.items():
            try:
                if text:
                    values[name] = _READERS[name](text)
            except ValueError as error:
                raise SettingsError(f"{source} {error}") from None
        return cls(**values)


def _refuse_misspelt(environ: Mapping[str, str], known: list[str]) -> None:
    """Refuse near misses only: orchestrators add variables of their own, such as THREESOMES_SERVICE_HOST."""
    endings = {variable.removeprefix(_PREFIX): variable for variable in known}
    for variable in environ:
        if variable.startswith(_PREFIX) and variable not in known:
            for close in difflib.get_close_matches(variable.removeprefix(_PREFIX), endings, n=1, cutoff=0.75):
                raise SettingsError(f"{variable} is not a setting. Did you mean {endings[close]}?")


def _number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and low <= int(text) <= high):
            raise ValueError(f"must be a whole number from {low} to {high}, not {text!r}.")
        return int(text)

    return read


def _switch(text: str) -> bool:
    if text.lower() not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ValueError(f"must be on or off, not {text!r}.")
    return text.lower() in ("on", "true", "yes", "1")


def _folder(text: str) -> Path:
    folder = Path(text).expanduser().absolute()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"must name a folder, but {folder} is a file.")
    return folder


def _host(text: str) -> str:
    if "/" in text or " " in text or text.count(":") == 1:
        raise ValueError(f"must be an address alone, such as 0.0.0.0 or 127.0.0.1, not {text!r}.")
    return text.strip("[]")


def _database_url(text: str) -> str:
    hint = "must look like postgresql://user:password@host/database. Leave it unset for SQLite."
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise ValueError(hint) from None
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise ValueError(hint)
    if find_spec("psycopg") is None:
        raise ValueError("needs the PostgreSQL driver: pip install 'psycopg[binary]'.")
    return text


def _public_url(text: str) -> str:
    hint = f"must look like https://cards.example.org or https://example.org/cards, not {text!r}."
    try:
        url = urlsplit(text)
    except ValueError:
        raise ValueError(hint) from None
    if url.scheme not in ("http", "https") or not url.hostname or url.query or url.fragment:
        raise ValueError(hint)
    if not PREFIX_PATTERN.fullmatch(url.path):
        raise ValueError(hint)
    return f"{url.scheme}://{url.netloc.lower()}{url.path.rstrip('/')}"


def _script_name(text: str) -> str:
    if not PREFIX_PATTERN.fullmatch(text):
        raise ValueError(f"must be a path such as /cards, not {text!r}.")
    return text.rstrip("/")


def _secret_key(text: str) -> str:
    if len(text) < _SHORTEST_SECRET:
        raise ValueError(f"needs at least {_SHORTEST_SECRET} characters. Leave it unset to have one made.")
    return text


_READERS: Final[Mapping[str, Callable[[str], object]]] = {
    "data_dir": _folder,
    "database_url": _database_url,
    "host": _host,
    "port": _number(0, 65535),
    "workers": _number(1, 64),
    "threads": _number(2, 64),
    "photo_slots": _number(1, 64),
    "proxies": _number(0, 8),
    "rate_limit": _number(0, 1_000_000),
    "public_url": _public_url,
    "secret_key": _secret_key,
    "https": _switch,
    "https_port": _number(0, 65535),
    "script_name": _script_name,
    "client_timeout": _number(1, 600),
    "database_mb": _number(1, 100_000_000),
}
