"""`.ci/contract` checks the replies against the document; here the document is held to the routes."""

import json
import re

from tests.webapp.tables import enter, start


def operations(document):
    return {
        (method.upper(), path): operation
        for path, item in document["paths"].items()
        for method, operation in item.items()
        if method != "parameters"
    }


def test_the_document_has_every_route_and_no_other(app, client):
    routes = {
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule.removeprefix("/api/v1")))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/v1/")
    }
    document = client.get("/api/v1/openapi.json").json
    assert set(operations(document)) == routes
    assert set(re.findall(r"#/components/schemas/([\w-]+)", json.dumps(document))) <= set(
        document["components"]["schemas"]
    )


def test_every_example_is_accepted(client):
    games = {"addEntry": start(client, "kerala")}
    tried = 0
    for (method, path), operation in operations(client.get("/api/v1/openapi.json").json).items():
        if example := operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example"):
            game = games.get(operation["operationId"]) or enter(client, start(client), 1)
            reply = client.open("/api/v1" + path.format(game_id=game["id"], entry_id=1), method=method, json=example)
            assert reply.status_code < 300, reply.json
            tried += 1
    assert tried >= 7
