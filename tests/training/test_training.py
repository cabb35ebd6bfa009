import pickle
from importlib.util import find_spec

import numpy as np
import pytest
from click.testing import CliRunner

from threesomes.training import sources
from threesomes.training.__main__ import main
from threesomes.training.art import gather
from threesomes.training.scenes import SIZE, render
from threesomes.vision.config import MODELS
from threesomes.vision.crops import CROP_HEIGHT, CROP_WIDTH
from threesomes.vision.networks import open_network
from threesomes.vision.symbols import SYMBOLS

needs_art = pytest.mark.skipif(
    bool(sources.missing_packages()), reason="the packages of art and fonts are not installed"
)
needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="the train extra is not installed")


@pytest.fixture(scope="module")
def art():
    return gather(limit=1)


def test_a_missing_package_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sources.PACKAGES, "fonts-lato", tmp_path / "absent")
    result = CliRunner().invoke(main, ["--work", str(tmp_path)])
    assert result.exit_code == 1
    assert "apt-get install" in result.output
    assert "fonts-lato" in result.output


@needs_art
def test_a_scene_depends_on_its_seed_and_number_alone(art):
    assert render(art, 1, 5).jpeg == render(art, 1, 5).jpeg
    assert len({render(art, *seed).jpeg for seed in [(1, 5), (1, 6), (2, 5)]}) == 3


@needs_art
def test_a_whole_index_lies_in_the_picture_and_is_no_decoy(art):
    scenes = [render(art, 0, number) for number in range(12)]
    whole = [(scene, pose) for scene in scenes for pose in scene.labels["pose"][scene.labels["visible"] == 1]]
    assert len(whole) > 50
    for scene, pose in whole:
        assert 0 < min(pose[:2]) <= max(pose[:2]) < SIZE
        assert not scene.is_clear_of_indices(pose)


@needs_art
@needs_torch
@pytest.mark.slow
@pytest.mark.toy_run
def test_a_toy_run_ends_in_onnx_files_and_will_not_resume_with_other_settings(tmp_path):
    arguments = ["--work", str(tmp_path), "--out", str(tmp_path / "out"), "--art-limit", "1", "--scenes", "8"]
    arguments += ["--finder-steps", "5", "--reader-steps", "5"]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0
    (maps,) = open_network(tmp_path / "out" / "finder.onnx", 1)(np.zeros((1, 96, 160, 3), np.uint8))
    assert maps.shape == (1, 6, 12, 20)
    answers = open_network(tmp_path / "out" / "reader.onnx", 1)(np.zeros((3, CROP_HEIGHT, CROP_WIDTH, 3), np.uint8))
    assert [answer.shape for answer in answers] == [(3, len(SYMBOLS)), (3, 4), (3, 2), (3, 4), (3, 1)]
    assert all(np.isfinite(answer).all() for answer in [maps, *answers])

    refused = CliRunner().invoke(main, [*arguments, "--seed", "1"])
    assert refused.exit_code == 1
    assert '"seed": 0' in refused.output


@needs_art
@needs_torch
@pytest.mark.slow
def test_a_resumed_run_equals_one_that_never_stopped_and_another_can_start_from_it(art, tmp_path, monkeypatch):
    from threesomes.training import fitting

    monkeypatch.setattr(fitting, "_STINT", 2)
    scenes = [render(art, 0, number) for number in range(3)]
    weights = {}
    for run, stops in {"straight": [4], "resumed": [2, 4], "short": [2]}.items():
        for until in stops:
            fitting.fit("finder", scenes, tmp_path / run, seed=0, steps=4, until=until)
        weights[run] = pickle.loads((tmp_path / run / "finder.pickle").read_bytes())["average"]["head.1.weight"]
    assert weights["resumed"].equal(weights["straight"])
    assert not weights["short"].equal(weights["straight"])

    fitting.fit("finder", scenes, tmp_path / "refined", seed=1, steps=1, until=1, start_from=tmp_path / "straight")
    refined = fitting.trained("finder", tmp_path / "refined").state_dict()["head.1.weight"]
    assert 0 < (refined - weights["straight"]).abs().max() < 1e-3


@needs_art
@needs_torch
@pytest.mark.parametrize("name", ["finder", "reader"])
def test_the_shipped_files_give_back_networks_that_answer_as_they_do(art, name):
    from threesomes.training import fitting, weights

    inputs = fitting.examples(name, [render(art, 0, number) for number in range(3)], seed=0)[0]
    network = fitting.COURSES[name].network()
    weights.restore(network, MODELS / f"{name}.onnx", inputs)
    restored = network(inputs[:1]) if name == "finder" else network(inputs)[0]
    shipped = open_network(MODELS / f"{name}.onnx", 1)(inputs[: len(restored)].numpy())[0]
    assert np.abs(restored.detach().numpy() - shipped).mean() < 0.1 * shipped.std()


@needs_torch
def test_the_folded_first_layer_gives_the_same_sums_and_unfolds_again():
    import torch
    from torch.nn.functional import conv2d

    from threesomes.training.folding import folded, unfolded

    rng = np.random.default_rng(0)
    weights, picture = rng.normal(size=(16, 3, 4, 4)), rng.normal(size=(1, 8, 16, 3))

    def sums(picture, weights, **steps):
        return conv2d(torch.tensor(picture).permute(0, 3, 1, 2), torch.tensor(weights), **steps).permute(0, 2, 3, 1)

    by_fours = np.pad(picture, [(0, 0), (0, 0), (1, 3), (0, 0)]).reshape(1, 8, -1, 12)
    in_pairs = sums(by_fours, folded(weights), stride=(2, 1), padding=(1, 0))
    assert in_pairs.reshape(1, 4, 8, 16).allclose(sums(picture, weights, stride=2, padding=1))
    assert (unfolded(folded(weights), np.zeros(32))[0] == weights).all()


@needs_art
@needs_torch
def test_a_run_to_start_from_must_be_there(tmp_path):
    result = CliRunner().invoke(main, ["--work", str(tmp_path / "new"), "--start-from", str(tmp_path)])
    assert result.exit_code == 1
    assert "holds no trained networks" in result.output
