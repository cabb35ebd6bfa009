"""A reply that a service worker makes cannot set cookies, so the app's are kept beside its database."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass
class CookieJar:
    """There is one browser and one app, so a cookie has no path or domain, and lasts until the app deletes it."""

    values: dict[str, str]

    def header(self, of_page: str) -> str:
        """The Cookie header, with those that the page's scripts have set after the app's own."""
        return "; ".join(filter(None, [*(f"{name}={value}" for name, value in self.values.items()), of_page]))

    def take(self, set_cookies: Iterable[str]) -> None:
        for line in set_cookies:
            pair, *attributes = line.split("; ")
            name, _, value = pair.partition("=")
            if "Max-Age=0" in attributes:
                self.values.pop(name, None)
            else:
                self.values[name] = value
