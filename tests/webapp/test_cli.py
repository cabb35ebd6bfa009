import json
import re
from types import SimpleNamespace

import pytest

from tests.scenes import photo_of
from threesomes.webapp.cli import main

HAND = "3H 4D 5C 5S 6H 8H 9H"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hand.jpg").write_bytes(photo_of(HAND))

    def command(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(arguments)
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stopped.value.code, out=out, err=err)

    return command


@pytest.mark.parametrize("given", [HAND.split(), ["3h", "-", "4d,5c5s 6♥", "8h", "9h"], ["hand.jpg"]])
def test_score_takes_cards_or_a_photo(run, given):
    result = run("score", *given)
    assert result.code == 0
    assert "8 points" in result.out
    assert "Best scrap: 3H 6H 9H" in result.out


def test_score_as_json_is_the_analyse_reply(run, client):
    reply = client.post("/api/v1/threesomes/analyse", json={"cards": HAND, "scrapped": "AS", "needs": 4}).json
    assert json.loads(run("score", HAND, "--scrapped", "AS", "--needs", "4", "--json").out) == reply


def test_score_says_what_it_read_when_that_is_not_seven(run, tmp_path):
    (tmp_path / "few.jpg").write_bytes(photo_of("AS KD"))
    assert re.search(r"Found 2 cards \(.*KD.*\), and there should be 7", run("score", "few.jpg").err)


def test_one_bad_photo_does_not_stop_the_others(run):
    result = run("read", "missing.jpg", "hand.jpg", "--expect", "7", "--json")
    bad, good = map(json.loads, result.out.splitlines())
    assert (result.code, set(bad), good["file"], len(good["cards"])) == (1, {"file", "error"}, "hand.jpg", 7)


def test_evaluate_reports_by_source(run, tmp_path):
    source = tmp_path / "kitchen"
    source.mkdir()
    (tmp_path / "hand.jpg").rename(source / "hand.jpg")
    (source / "manifest.jsonl").write_text(json.dumps({"file": "hand.jpg", "cards": HAND.split(), "layout": "apart"}))
    result = run("evaluate", ".")
    assert result.code == 0
    assert re.search(r"kitchen.*100", result.out)


@pytest.mark.parametrize(
    "arguments",
    [
        ["score"],
        ["score", "3h", "3h"],
        ["score", "x" * 5000],
        ["score", "two\nlines.jpg"],
        ["read", "."],
        ["read", "hand.jpg", "--expect", "0"],
        ["evaluate", "."],
        ["evaluate", "nowhere"],
        ["shuffle"],
        ["--port", "99999"],
        ["serve", "--data-dir", "hand.jpg"],
    ],
    ids=lambda arguments: " ".join(arguments)[:30],
)
def test_a_failure_is_one_line_on_standard_error(run, arguments):
    result = run(*arguments)
    assert (result.code > 0, result.out, len(result.err.splitlines())) == (True, "", 1)
