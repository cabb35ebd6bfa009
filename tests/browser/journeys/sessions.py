"""The home page and sessions."""

from tests.browser.tour import Table


def sessions(phone):
    table = Table(phone, "threesomes")
    table.enter({"points": 3}, {"end": True})
    for page in ("", "/share", "/delete"):
        phone.goto(f"/sessions/{table.session}{page}")
        yield f"session{page}"
    Table(phone, "kerala")
    for path in ("/", "/sessions"):
        phone.goto(path)
        yield f"{path} with games"
