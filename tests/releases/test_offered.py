"""A program that follows the manual of any release keeps working."""

import copy
import json
import re
from importlib import import_module
from pathlib import Path

import pytest

from tests.releases import surface
from tests.releases.losses import lost_from_document
from threesomes.webapp.cli import _commands

HERE = Path(__file__).parent
MISDESCRIBED = re.compile(
    r"changes\[]\.\w+ is no longer (string|required)|plans\[]\.(chance|slides\[]\[]) is no|/collection post requestBody"
)
"""Those documents gave these numbers as text, and the alternatives of a change and of a file as one object."""
every_release = pytest.mark.parametrize("release", sorted(HERE.glob("[0-9]*")), ids=lambda path: path.name)


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def lost_flags(release):
    then, now = recorded(release, "flags"), surface.flags()
    gone = [name for name in then if name not in now]
    return gone + [f"{name} {flag}" for name in then if name in now for flag in then[name] if flag not in now[name]]


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("rules", "Card parse_cards analyse Game GAMES RuleError"),
        ("vision", "decode Recogniser Reading SeenCard PhotoError"),
        ("vision.photo", "decode"),
        ("vision.recogniser", "Recogniser"),
        ("webapp", "create_app Settings"),
    ],
)
def test_the_names_that_the_manual_shows_are_there(module, names):
    assert set(names.split()) <= set(dir(import_module(f"threesomes.{module}")))


@every_release
def test_its_commands_and_flags_are_all_there(release):
    assert lost_flags(release) == []


@every_release
def test_its_openapi_document_has_only_grown(release, client):
    lost = lost_from_document(recorded(release, "openapi"), client.get("/api/v1/openapi.json").json)
    assert [loss for loss in lost if not MISDESCRIBED.search(loss)] == []


class TestTheCheckSees:
    RELEASE = HERE / "1.0"

    def test_a_flag_taken_away(self, monkeypatch):
        read = _commands.commands["read"]
        monkeypatch.setattr(read, "params", [option for option in read.params if option.name != "expect"])
        assert lost_flags(self.RELEASE) == ["threesomes read --expect"]

    def test_a_field_taken_out_of_the_document_or_made_necessary(self):
        then = recorded(self.RELEASE, "openapi")
        now = copy.deepcopy(then)
        del now["paths"]["/games/{game_id}/undo"]
        del now["components"]["schemas"]["Verdict"]["properties"]["moves"]
        now["components"]["schemas"]["Hand"]["required"].append("needs")
        endings = ["undo is gone", "moves is gone", "needs is now required"]
        assert [loss.endswith(end) for loss, end in zip(lost_from_document(then, now), endings, strict=True)] == [
            True
        ] * 3
