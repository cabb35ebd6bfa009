import pytest

from threesomes.rules.errors import RuleError
from threesomes.rules.games import GAMES
from threesomes.rules.options import TIME_LIMIT, Choice, Number, Numbers, Switch, Text, read_options

OPTIONS = (
    Choice("preset", "plain", "Rules", "", choices={"plain": "Plain", "long": "Long"}),
    Number("target", 25, "Target", "", low=1, high=500, optional=True),
    Switch("jokers", False, "Jokers", ""),
    Numbers("halving", (50,), "Halving", ""),
    Text("title", "Chief", "Title", ""),
    TIME_LIMIT,
)


def read(**given):
    return read_options(
        OPTIONS, given, presets={"long": {"target": 200, "jokers": True}}, goals=("target", "time_limit")
    )


def test_what_is_given_beats_the_preset_which_beats_the_default():
    options = read(preset="long", jokers=False)
    assert (options["target"], options["jokers"], options["title"]) == (200, False, "Chief")


def test_one_goal_switches_off_the_others_unless_they_are_given_too():
    assert read(time_limit=10)["target"] is None
    assert read(time_limit=10, target=30)["target"] == 30
    assert read(time_limit=None)["target"] == 25


def test_a_forms_text_reads_as_json_does():
    assert read(target=" 40", jokers="yes", halving="50, 100") == read(target=40, jokers=True, halving=[50, 100])


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"traget": 5}, "no option “traget”"),
        ({"target": 0}, "from 1 to 500, not 0"),
        ({"target": 2.5}, "whole number"),
        ({"target": True}, "whole number"),
        ({"jokers": 1}, "true or false"),
        ({"preset": "short"}, "“plain” or “long”"),
        ({"halving": 50}, "list of"),
        ({"title": " "}, "cannot be empty"),
    ],
)
def test_a_bad_option_is_named(given, words):
    with pytest.raises(RuleError, match=words):
        read(**given)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_games_defaults_survive_the_form_and_storage(rules):
    for preset in [None, *rules.presets]:
        options = rules.read_options({"preset": preset} if preset else None)
        assert rules.read_options(options) == options
        assert (
            rules.read_options({option.name: option.text(options[option.name]) for option in rules.options}) == options
        )
    assert TIME_LIMIT in rules.options
    assert all(option.label and option.help for option in rules.options)
