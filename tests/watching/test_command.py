"""`threesomes watch`."""

import json
from pathlib import Path

import pytest

from benchmarks.film_camera import write_film
from benchmarks.film_script import Script
from tests.watching.films import camera, frame_of, moment
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.scoring import find_threesomes
from threesomes.webapp.cli import main

FILMS = Path(__file__).resolve().parents[3] / "shared" / "film"
FIRST = "3H 4D 5C 5S 6H 8H 9H"


@pytest.fixture
def watch(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["watch", *map(str, arguments)])
        printed = capsys.readouterr()
        return ended.value.code, printed.out.splitlines(), printed.err.splitlines()

    return run


def film_of(path, *rests):
    script = Script(0, 1)
    script.moments = [shown for row, frames in rests for shown in [moment(row)] * frames]
    write_film(path, script, camera(width=960))
    return path


@pytest.mark.skipif(not FILMS.is_dir(), reason="The films may not be passed on, and are not in ../shared/film")
@pytest.mark.parametrize("name", ["game", "low", "small"])
@pytest.mark.slow
def test_every_turn_of_a_film_is_given_on_time_and_nothing_else(watch, name):
    listed = json.loads((FILMS / f"{name}.json").read_text())
    status, lines, _ = watch(FILMS / f"{name}.mp4", "--json")
    turns = [line for line in map(json.loads, lines) if "cards" in line]
    assert status == 0
    assert [sorted(turn["cards"]) for turn in turns] == [sorted(turn["cards"]) for turn in listed]
    assert [turn["seconds"] for turn in turns] == pytest.approx([turn["seconds"] for turn in listed], abs=1.5)


def test_a_line_a_turn_and_other_lines_have_no_cards(watch, tmp_path):
    jumped = "3H KD QS AC 2C 7D 9H"
    film = film_of(tmp_path / "film.avi", (FIRST, 6), ("3H KD QS 5S 6H 8H -", 22), (jumped, 30))
    _, lines, _ = watch(film, "--json")
    first, doubt, jump, second = map(json.loads, lines)
    assert first == {"turn": 1, "cards": first["cards"], "points": 8, "seconds": pytest.approx(0.4, abs=0.3)}
    assert sorted(first["cards"]) == sorted(FIRST.split())
    assert doubt.keys() == {"doubt", "seconds"}
    assert doubt["doubt"].startswith("6 of 7 cards in view.")
    assert (jump["missed"], "cards" in jump) == (1, False)
    cards = [lying.card for lying in moment(jumped).cards if lying.card]
    assert (second["turn"], sorted(second["cards"])) == (2, sorted(codes(cards)))
    assert second["points"] == len(find_threesomes(cards))


def test_plain_lines(watch, tmp_path):
    _, [line], _ = watch(film_of(tmp_path / "film.avi", (FIRST, 6)))
    assert line.startswith("0:00  Turn 1: ")
    assert line.endswith(": 8 points")
    assert watch(film_of(tmp_path / "empty.avi", ("-", 4)))[1][0].startswith("No turn was seen.")


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("gone.mp4", None, "There is no such file"),
        ("notes.mp4", b"no film", "cannot be played"),
        ("photo.jpg", frame_of, "That is not a film"),
    ],
)
def test_what_is_no_film_gets_one_line(watch, tmp_path, name, content, complaint):
    if content:
        (tmp_path / name).write_bytes(content(FIRST) if callable(content) else content)
    status, lines, [error] = watch(tmp_path / name)
    assert (status, lines) == (1, [])
    assert complaint in error


def test_a_film_that_is_cut_short_gives_its_turns_and_then_fails(watch, tmp_path):
    film = film_of(tmp_path / "film.avi", (FIRST, 24))
    film.write_bytes(film.read_bytes()[: film.stat().st_size * 55 // 100])
    status, [line], [error] = watch(film)
    assert (status, "Turn 1" in line) == (1, True)
    assert "The film breaks off at 0:02 of 0:04" in error


def test_a_camera_that_is_not_there_gets_one_line(watch):
    status, _, [error] = watch(63)
    assert status == 1
    assert "Camera 63 cannot be opened" in error
