"""`threesomes site`: what it writes, and what it says when it cannot."""

import gzip
import io
import os
import re
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from tests.phone.hosting import built_site
from threesomes.webapp.cli.site import site
from threesomes.webapp.phone import bundles, downloads
from threesomes.webapp.phone.building import CONTENTS, default_cache

MOST_BYTES = 25_000_000
PROJECT = Path(__file__).parents[2]


def refusal(*arguments):
    result = CliRunner().invoke(site, [str(argument) for argument in arguments])
    assert result.exit_code == 1
    return result.output.splitlines()[-1]


def stand_in_for_tools(monkeypatch, folder, script):
    """Make `npm` and `node` this Python script."""
    if sys.platform == "win32":
        pytest.skip("The stand-ins are scripts")
    for name in ("npm", "node"):
        (folder / name).write_text(f"#!{sys.executable}\nimport sys\n{script}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))


def unpacked(folder):
    """Every file of a site, those inside its archives too."""
    for name, content in bundles.files_in(folder).items():
        content = gzip.decompress(content) if name.endswith(".gz") else content
        yield name, content
        if ".tar" in name:
            with tarfile.open(fileobj=io.BytesIO(content)) as archive:
                yield from ((member.name, archive.extractfile(member).read()) for member in archive)


def test_it_says_so_when_npm_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs npm, which is missing. Install Node.js" in refusal(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_it_says_so_when_the_network_is_missing(monkeypatch, tmp_path):
    stand_in_for_tools(monkeypatch, tmp_path, "sys.exit('npm error code ENOTFOUND')")
    message = refusal(tmp_path / "site", "--cache-dir", tmp_path / "cache")
    assert "could not download pyodide. Check the network" in message
    assert "ENOTFOUND" in message


def test_a_download_with_another_hash_is_refused_and_not_kept(monkeypatch, tmp_path):
    stand_in_for_tools(monkeypatch, tmp_path, "open(sys.argv[2].replace('@', '-') + '.tgz', 'w').write('other')")
    assert "does not match its pinned hash" in refusal(tmp_path / "site", "--cache-dir", tmp_path / "cache")
    assert list((tmp_path / "cache").iterdir()) == []


def test_another_site_or_a_file_is_not_written_over(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    assert "already holds another site" in refusal(tmp_path)
    assert "is a file" in refusal(tmp_path / "index.html")
    assert (tmp_path / "index.html").read_text() == "Mine"


def test_the_pinned_wheels_satisfy_the_projects_own_requirements():
    pinned = dict(re.findall(r"^([\w-]+)==(\S+)", downloads.WHEELS.read_text(), re.MULTILINE))
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    shared = [each for each in map(Requirement, project["dependencies"]) if each.name in pinned]
    assert len(shared) > 5
    assert [each for each in shared if not each.specifier.contains(pinned[each.name], prereleases=True)] == []


def test_the_site_is_small_and_has_a_licence_for_all_that_it_holds():
    files = bundles.files_in(built_site())
    assert sum(min(len(data), len(gzip.compress(data, 1))) for data in files.values()) < MOST_BYTES
    licensed = " ".join(name for name in files if name.startswith("licences/")).replace("_", "-")
    wheels = re.findall(r"^([\w-]+)==", downloads.WHEELS.read_text(), re.MULTILINE)
    assert [name for name in ("pyodide", "python", "onnxruntime-web", *wheels) if f"/{name}" not in licensed] == []
    assert "static/vendor/htmx.LICENSE" in files


def test_the_methods_of_dataclasses_are_compiled_ahead():
    assert b"self.players" in dict(unpacked(built_site()))["threesomes/compiled-methods"]


@pytest.mark.slow
def test_building_again_from_anywhere_gives_the_same_site_with_no_secret_and_keeps_other_files(tmp_path):
    first, again, secret = built_site(), tmp_path / "site", "a secret of the server's, of 32 characters or more"
    bundles.write_all(again, {"CNAME": b"cards.example.org", "old.js": b"", "service-worker.js": b""})
    (again / CONTENTS).write_text("old.js\n../outside\n")
    (tmp_path / "outside").touch()
    subprocess.run(
        [sys.executable, "-c", "from threesomes.webapp.cli import main; main()", "site", "site"],
        cwd=tmp_path,
        env=os.environ | {"THREESOMES_SECRET_KEY": secret},
        check=True,
    )
    assert bundles.files_in(again).keys() == bundles.files_in(first).keys() | {"CNAME"}
    assert (again / "service-worker.js").read_bytes() == (first / "service-worker.js").read_bytes()
    assert (tmp_path / "outside").exists()
    for name, content in unpacked(again):
        assert not content.startswith(b"SQLite format"), name
        for private in (secret, str(default_cache()), str(PROJECT)):
            assert private.encode() not in content, name
