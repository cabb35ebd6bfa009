"""Running jobs in both homes, without a browser: here a server stands in for the browser's side of it."""

import threading
import time

import numpy as np
import pytest

from tests.scenes import photo_of
from threesomes.vision.photo import PhotoError
from threesomes.webapp.phone import jobs
from threesomes.webapp.phone.cookies import CookieJar
from threesomes.webapp.photos import jobs as photos
from threesomes.webapp.photos import server_runner

BLACK = np.zeros((20, 30, 3), np.uint8)


def attempts(view, browser):
    """How many times the view is called in a browser, and what it returns."""
    work, count = jobs.Work(), 0
    while True:
        count += 1
        try:
            with work.attempted():
                return count, view()
        except jobs.Later:
            while work.need is not None:
                work.supply(*browser(jobs.described(work.need)))


def working_browser(need):
    return ([BLACK, np.array([60, 40])] if need["kind"] == "decode" else [np.frombuffer(b"jpeg", np.uint8)]), ""


@pytest.fixture
def in_browser(app):
    app.extensions["photos"] = jobs.BrowserRunner()
    with app.app_context():
        yield


def test_a_view_is_called_again_after_each_job_and_no_job_is_done_twice(in_browser):
    asked = []

    def view():
        photo = photos.run(photos.decoded(b"file"))
        return photo.width, photos.run(photos.shown(photo))

    assert attempts(view, lambda need: asked.append(need["kind"]) or working_browser(need)) == (3, (60, b"jpeg"))
    assert asked == ["decode", "encode"]


@pytest.mark.parametrize(("data", "words"), [(b"", "empty"), (b"text", "not a JPEG")])
def test_a_file_that_the_browser_cannot_open_is_the_views_to_refuse(in_browser, data, words):
    with pytest.raises(PhotoError, match=words):
        attempts(lambda: photos.run(photos.read(data)), lambda need: ([], "InvalidStateError"))


def test_a_job_can_catch_a_bad_photo_in_either_home(app):
    def job():
        try:
            return (yield from photos.decoded(b"text"))
        except PhotoError:
            return "caught"

    with app.app_context():
        assert photos.run(job()) == "caught"
        app.extensions["photos"] = jobs.BrowserRunner()
        assert attempts(lambda: photos.run(job()), lambda need: ([], "InvalidStateError")) == (2, "caught")


def test_a_frame_is_refused_at_once_while_a_photo_is_read_and_not_after(app):
    with app.app_context():
        with app.extensions["photos"].slot(), pytest.raises(server_runner.Busy):
            photos.run(photos.read(photo_of("3H")), frame=True)
        _, reading = photos.run(photos.read(photo_of("3H")), frame=True)
        assert [str(seen.card) for seen in reading.cards] == ["3H"]


def test_a_frame_stands_aside_until_a_score_is_done(app, monkeypatch):
    monkeypatch.setattr(server_runner, "_LONGEST_PAUSE", 30)
    order, scoring, frame_begun = [], threading.Event(), threading.Event()

    @app.get("/score")
    def score():
        scoring.set()
        frame_begun.wait(30)
        time.sleep(0.1)
        order.append("score")
        return ""

    def frame():
        frame_begun.set()
        yield from photos.encoded(BLACK, 80)
        order.append("frame")

    scorer = threading.Thread(target=app.test_client().get, args=["/score"])
    scorer.start()
    scoring.wait(30)
    with app.app_context():
        photos.run(frame(), frame=True)
    scorer.join()
    assert order == ["score", "frame"]


def test_the_jar_keeps_each_cookie_until_the_app_deletes_it():
    jar = CookieJar({})
    jar.take(["a=1; Max-Age=600; Path=/", "b=x=y; HttpOnly"])
    assert jar.header("c=3") == "a=1; b=x=y; c=3"
    jar.take(["a=; Expires=Thu, 01 Jan 1970 00:00:00 GMT; Max-Age=0; Path=/"])
    assert jar.header("") == "b=x=y"
