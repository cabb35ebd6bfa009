import json
import sys

import cv2
from click.testing import CliRunner

from benchmarks import recognition
from tests.scenes import photo_of
from threesomes.vision.photo import decode, encode_jpeg

HAND = "3H 4D 5C 10S JH QD KS"


def run_on(folder, jpeg):
    (folder / "1.jpg").write_bytes(jpeg)
    (folder / "manifest.jsonl").write_text(json.dumps({"file": "1.jpg", "cards": HAND.split()}))
    threads = str(cv2.getNumThreads())
    return CliRunner().invoke(recognition.main, [str(folder), threads, "--no-memory"], catch_exceptions=False)


def test_the_benchmark_runs_without_pytorch(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setattr(recognition, "_REPEATS", 1)
    result = run_on(tmp_path, encode_jpeg(cv2.resize(decode(photo_of(HAND)).pixels, (4000, 3000)), 50))
    assert result.exit_code == 0
    assert "The detector is left out" in result.output
    assert "a full decode" in result.output


def test_the_benchmark_says_when_it_has_no_photo_to_time(tmp_path):
    result = run_on(tmp_path, photo_of(HAND))
    assert result.exit_code == 1
    assert "has seven cards and 12 MP" in result.output
