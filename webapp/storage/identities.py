"""Ids, which are keys and never leave the server in a file, and uids, which say what is the same thing everywhere."""

import base64
import hashlib
import json
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

from threesomes.webapp.storage.errors import NotFoundError, Thing

ID_PATTERN: Final = re.compile(r"[0-9a-f]{32}")
UID_PATTERN: Final = r"^[A-Za-z0-9_-]{22}$"

_RANDOM_BYTES: Final = 16

Beginning = tuple[str, Sequence[str], float]
"""A game's kind, its first players and when it began."""


def new_id() -> str:
    """128 random bits: knowing an id is what lets you in."""
    return secrets.token_hex(_RANDOM_BYTES)


def checked_id(text: str, thing: Thing) -> str:
    if not ID_PATTERN.fullmatch(text):
        raise NotFoundError(thing)
    return text


def new_uid() -> str:
    return secrets.token_urlsafe(_RANDOM_BYTES)


# Releases 1.0 and 1.1 had no uids. These give the same ones from any of their databases and files: never change them.


def old_game_uids(beginnings: Iterable[Beginning]) -> list[str]:
    """For one session's games, in order. Any that began alike are told apart by their order."""
    seen: Counter[str] = Counter()
    uids = []
    for kind, players, started_at in beginnings:
        alike = _digest(kind, list(players), float(started_at))
        uids.append(_digest(alike, seen[alike]))
        seen[alike] += 1
    return uids


def old_session_uid(first_game_uid: str) -> str:
    return _digest("session", first_game_uid)


def old_group_uid(created_at: float) -> str:
    return _digest("group", float(created_at))


def _digest(*parts: object) -> str:
    digest = hashlib.sha256(json.dumps(parts).encode()).digest()
    return base64.urlsafe_b64encode(digest[:_RANDOM_BYTES]).decode().rstrip("=")
