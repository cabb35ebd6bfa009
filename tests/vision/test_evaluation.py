import json

import pytest

from tests.scenes import photo_of
from threesomes.vision.evaluation import ManifestError, report
from threesomes.vision.recogniser import Recogniser


def label(folder, *rows):
    folder.mkdir()
    (folder / "a.jpg").write_bytes(photo_of("9C 2D KH"))
    (folder / "manifest.jsonl").write_text("\r\n".join(json.dumps(row) for row in rows) + "\r\n\r\n", "utf-8-sig")


def table(lines):
    return {line[:24].strip(): line[24:].split() for line in lines}


def test_the_measures_count_misses_and_wrong_cards_by_source_and_layout(tmp_path):
    label(tmp_path / "true", {"file": "a.jpg", "cards": ["9C", "2D", "KH"], "layout": "apart"})
    label(tmp_path / "false", {"file": "a.jpg", "cards": ["9C", "2D", "AS", "3S", "4S"], "layout": "fan"})
    lines = list(report(tmp_path, Recogniser(), degraded=True))
    assert lines[0] == "false/a.jpg, as is: missed 3S, missed 4S, missed AS, sure of KH"
    rows = table(lines)
    assert rows["source true"] == rows["layout apart"] == ["1", "3", "100.00%", "100.00%", "1", "100.00%", "0"]
    assert rows["all"] == rows["all, turned"] == ["2", "8", "62.50%", "83.33%", "1", "100.00%", "1"]


def test_a_photo_that_will_not_open_counts_as_missed_and_stops_no_other(tmp_path):
    label(tmp_path / "pack", {"file": "gone.jpg", "cards": ["AS"]}, {"file": "a.jpg", "cards": ["9C", "2D", "KH"]})
    lines = []
    with pytest.raises(ManifestError, match=r"gone\.jpg"):
        lines.extend(report(tmp_path, Recogniser()))
    assert table(lines)["all"][2] == "75.00%"


@pytest.mark.parametrize("row", [{"file": "a.jpg"}, {"file": "a.jpg", "cards": ["1X"]}, {"file": 1, "cards": []}, []])
def test_a_bad_manifest_line_is_named(tmp_path, row):
    label(tmp_path / "pack", row)
    with pytest.raises(ManifestError, match=r"Line 1 of .*manifest\.jsonl"):
        list(report(tmp_path, Recogniser()))
