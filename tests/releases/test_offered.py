"""A program written against any release keeps working: what a release offered may only grow."""

import copy
import json
import sys
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import pytest

from tests.releases import surface
from tests.releases.losses import lost_from_document, lost_names, lost_parameters
from threesomes.webapp.cli import _commands

HERE = Path(__file__).parent
every_release = pytest.mark.parametrize("release", sorted(HERE.glob("[0-9]*")), ids=lambda path: path.name)
needs_pytorch = pytest.mark.skipif(not find_spec("torch"), reason="Training needs the train extra")


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def lost_routes(release, app):
    return sorted(set(recorded(release, "routes")) - set(surface.routes(app)))


def lost_flags(release):
    then, now = recorded(release, "flags"), surface.flags()
    gone = [name for name in then if name not in now]
    return gone + [f"{name} {flag}" for name in then if name in now for flag in then[name] if flag not in now[name]]


@every_release
@pytest.mark.parametrize("package", ["rules", "vision", "webapp", pytest.param("training", marks=needs_pytorch)])
def test_its_names_and_parameters_are_all_there(release, package):
    modules = {name: names for name, names in recorded(release, "names").items() if name.split(".")[1] == package}
    assert [loss for module, names in modules.items() for loss in lost_names(module, names)] == []


@every_release
def test_its_routes_are_all_there(release, app):
    assert lost_routes(release, app) == []


@every_release
def test_its_commands_and_flags_are_all_there(release):
    assert lost_flags(release) == []


@every_release
def test_its_openapi_document_has_only_grown(release, client):
    assert lost_from_document(recorded(release, "openapi"), client.get("/api/v1/openapi.json").json) == []


class TestTheCheckSees:
    RELEASE = HERE / "1.0"

    def test_a_name_taken_away(self, monkeypatch):
        module = "threesomes.rules.parsing"
        monkeypatch.delattr(f"{module}.parse_card")
        assert list(lost_names(module, recorded(self.RELEASE, "names")[module])) == [f"{module}.parse_card is gone"]

    def test_a_method_taken_away(self, monkeypatch):
        module = "threesomes.rules.engine"
        monkeypatch.delattr(f"{module}.Game.undo")
        assert list(lost_names(module, recorded(self.RELEASE, "names")[module])) == [f"{module}.Game.undo is gone"]

    def test_a_function_that_takes_less(self, monkeypatch):
        module = ModuleType("shrunk")
        module.read = lambda photo: photo
        monkeypatch.setitem(sys.modules, "shrunk", module)
        released = {"read": {"parameters": ["photo", "*", "expect="]}}
        assert list(lost_names("shrunk", released)) == ["shrunk.read has lost expect="]

    @pytest.mark.parametrize("now", [["a"], ["b=", "a"], ["a", "b"], ["a", "*", "b="], ["a", "b=", "*", "c"]])
    def test_a_call_that_would_break(self, now):
        assert list(lost_parameters("f", ["a", "b="], now))

    @pytest.mark.parametrize("now", [["a=", "b="], ["a", "b=", "c="], ["a", "b=", "*", "c="]])
    def test_no_loss_in_an_addition(self, now):
        assert not list(lost_parameters("f", ["a", "b="], now))

    def test_a_route_taken_away(self, app):
        next(app.url_map.iter_rules("hand.by_hand")).methods.remove("POST")
        assert lost_routes(self.RELEASE, app) == ["POST /hand"]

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
