"""Declaring a route of the JSON API. The OpenAPI document is made from these declarations.

    api = Api("threed")

    @api.operation("POST /threed/trick", "trick", "Who wins a trick of Threed")
    def trick(body: Trick) -> Verdict: ...

A parameter named `body` (JSON), `form` (multipart) or `query` is checked against the model that annotates it.
`body: Model | None` may be left out. A route returns a `Reply`, None for 204, or anything that Flask takes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, Final, TypeVar, get_args

from flask import Blueprint, Response, request
from pydantic import BaseModel

from threesomes.webapp.http.bodies import read_body, validate

PREFIX: Final = "/api/v1"

_View = TypeVar("_View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Operation:
    """What the document says of one route."""

    name: str
    summary: str
    body: Any
    is_body_optional: bool
    form: type[BaseModel] | None
    query: type[BaseModel] | None
    replies: Mapping[int, Any]
    example: object
    links: Mapping[str, Mapping[str, str]]


class Api(Blueprint):
    """One area's routes under /api/v1. Its endpoints are named `api_<area>.<view>`."""

    def __init__(self, area: str) -> None:
        super().__init__(f"api_{area}", __name__, url_prefix=PREFIX)

    def operation(
        self,
        route: str,
        name: str,
        summary: str,
        *,
        replies: Mapping[int, Any] | None = None,
        takes: Any = None,
        example: object = None,
        links: Mapping[str, Mapping[str, str]] | None = None,
    ) -> Callable[[_View], _View]:
        """Declare `route`, such as "GET /games/<game_id>", under the operation id `name`.

        `replies` gives each status a type, a media type or None, where the return annotation does not say it.
        `takes` describes a JSON body that the route reads itself. `example` is a body that it accepts. `links` says
        which fields of the first reply fill other operations' paths: {"readGame": {"game_id": "id"}}.
        """
        method, path = route.split()

        def declare(view: _View) -> _View:
            hints = view.__annotations__
            body, *or_none = get_args(hints.get("body")) or [hints.get("body")]
            form, query, returned = hints.get("form"), hints.get("query"), hints["return"]

            @wraps(view)
            def checked(**arguments: Any) -> Any:
                if body:
                    arguments["body"] = None if or_none and not request.get_data() else read_body(body)
                if form:
                    arguments["form"] = validate(form, _given({**request.form.to_dict(), **request.files.to_dict()}))
                if query:
                    arguments["query"] = validate(query, _given(request.args))
                return _sent(view(**arguments))

            statuses = replies or {204 if returned is None else 200: returned}
            described = Operation(
                name, summary, body or takes, bool(or_none), form, query, statuses, example, links or {}
            )
            checked.operation = described  # type: ignore[attr-defined]
            self.add_url_rule(path, view_func=checked, methods=[method])
            return view

        return declare


def _given(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value != ""}


def _sent(returned: object) -> object:
    match returned:
        case None:
            return "", 204
        case BaseModel():
            return Response(returned.model_dump_json(by_alias=True), mimetype="application/json")
        case (BaseModel() as reply, *status_and_headers):
            return _sent(reply), *status_and_headers
    return returned
