"""Programs written against 1.0, each run as a user would: in a fresh Python."""

import subprocess
import sys

import pytest

PROGRAMS = {
    "a moved module is found, however it is imported": """
        import threesomes.webapp.network
        from threesomes.webapp import drafts
        from threesomes.webapp.games.sheet import *
        from threesomes.webapp.sessions import sheet
        assert to_csv is sheet.to_csv
        assert drafts.MAX_PHOTOS > 0
        assert callable(threesomes.webapp.network.lan_addresses)
    """,
    "a view is found with no app": """
        from threesomes.webapp.views import GameView, view_of
        assert isinstance(view_of("kerala"), GameView)
    """,
    "the document's parts are whole": """
        from threesomes.webapp.api.openapi import paths, schemas
        assert "/threed/advise" in paths.PATHS and "NewEntry" in schemas.SCHEMAS
    """,
    "the corners of a photo are read": """
        from importlib.resources import files
        from threesomes.vision.config import MODELS, load_config
        from threesomes.vision.corners import CornerReader
        from threesomes.vision.crops import Pyramid
        from threesomes.vision.photo import decode
        photo = decode(files("threesomes.webapp").joinpath("static/sample.jpg").read_bytes())
        assert len(CornerReader(MODELS, load_config(), 1).look(Pyramid(photo.pixels), 0.6, [])) >= 7
    """,
    "an art set is restored and read back": """
        import base64, pathlib, sys
        from threesomes.vision.threed import gallery
        from threesomes.vision.photo import encode_jpeg
        from threesomes.webapp.app import create_app
        from threesomes.webapp.artsets import shelf
        from threesomes.webapp.settings import Settings
        pictures = [base64.b64encode(encode_jpeg(gallery.picture(0, 70), 80)).decode()] * 9
        with create_app(Settings(data_dir=pathlib.Path(sys.argv[1]))).test_request_context():
            set_id = shelf.restore({"id": "a" * 32, "name": "Suns", "kind": "printed", "pictures": pictures})
            assert len(shelf.pictures(set_id)) == 9 and shelf.find(set_id).mine
    """,
    "a name that never was is still an error": """
        from threesomes.webapp import drafts
        assert not hasattr(drafts, "nothing")
    """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_still_runs(name, tmp_path):
    program = "\n".join(line.removeprefix(" " * 8) for line in PROGRAMS[name].splitlines())
    ran = subprocess.run([sys.executable, "-P", "-c", program, tmp_path], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
