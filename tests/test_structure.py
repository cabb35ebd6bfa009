"""The shape that docs/architecture.md describes."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from threesomes.rules.games import GAMES

ROOT = Path(__file__).parent.parent
SOURCE = [path for folder in ("rules", "vision", "webapp", "training") for path in (ROOT / folder).rglob("*.py")]
FOR_PICTURES = ("cv2", "PIL", "reportlab", "onnxruntime")
LAYERS = [
    ["rules"],
    ["vision"],
    ["webapp.settings", "training"],
    ["webapp.languages"],
    ["webapp.storage"],
    ["webapp.http"],
    ["webapp.drafts"],
    ["webapp.photos"],
    ["webapp.table"],
    ["webapp.sessions", "webapp.watching"],
    ["webapp.games"],
    ["webapp.api"],
    ["webapp.app"],
    ["webapp.phone", "webapp.serve"],
    ["webapp.cli"],
]
"""A part may import those above it in this list, and none beside or below it."""


def imports_of(path):
    """Every dotted name that a file imports, inside functions too, with "threesomes." taken off."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (f"{start}{alias.name}".removeprefix("threesomes.") for alias in node.names)


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def within(name, package):
    return f"{name}.".startswith(f"{package}.")


def part_of(name):
    return next(((level, part) for level, parts in enumerate(LAYERS) for part in parts if within(name, part)), None)


def goes_the_wrong_way(importer, imported):
    here, there = part_of(importer), part_of(imported)
    if here is None or there is None or here == there:
        return False
    return there[0] >= here[0] or there[1] == "training"


EDGES = [(name_of(path), imported) for path in SOURCE for imported in imports_of(path)]


def test_imports_run_one_way():
    assert [edge for edge in EDGES if goes_the_wrong_way(*edge)] == []
    assert [name for name in map(name_of, SOURCE) if part_of(name) is None] == ["webapp.__init__"]


@pytest.mark.parametrize(
    "edge", [("webapp.table.table", "webapp.games.kerala"), ("rules.cards", "vision.photo"), ("webapp.app", "training")]
)
def test_an_import_the_wrong_way_is_seen(edge):
    assert goes_the_wrong_way(*edge)


def game_of(name):
    """The game whose folder a module is in, if any."""
    return next((kind for kind in GAMES if kind in name.split(".")), None)


def test_only_the_table_of_games_and_what_is_about_one_game_import_a_game():
    importers = {importer for importer, imported in EDGES if game_of(imported) not in (None, game_of(importer))}
    assert importers <= {"rules.__init__", "rules.games", "webapp.cli.cards", "webapp.cli.watch", "webapp.phone.art"}


@pytest.mark.parametrize("kind", GAMES)
def test_a_game_is_three_folders_with_the_same_file_names(kind):
    expected = [
        *(f"rules/{kind}/{name}.py" for name in ("game", "options")),
        *(f"webapp/games/{kind}/{name}.py" for name in ("view", "routes", "entries")),
        *(f"templates/{kind}/{name}.html" for name in ("table", "edit", "rules", "crib", "tile")),
    ]
    assert [name for name in expected if not (ROOT / name).is_file()] == []


def test_there_is_no_import_loop():
    modules = {name_of(path).removesuffix(".__init__") for path in SOURCE}
    imports = defaultdict(set)
    for importer, imported in EDGES:
        module = imported if imported in modules else imported.rpartition(".")[0]
        imports[importer.removesuffix(".__init__")] |= {module} & modules
    assert set(TopologicalSorter(imports).static_order()) <= modules


def test_templates_stay_within_120_columns():
    lines = (
        (path, line) for path in (ROOT / "templates").rglob("*.html") for line in path.read_text("utf-8").splitlines()
    )
    # An icon's path cannot be broken.
    assert {path.name for path, line in lines if len(line) > 120 and not re.search(r'"M[\d.]', line)} == set()


def test_all_sql_is_in_storage():
    outside = [edge for edge in EDGES if not within(edge[0], "webapp.storage")]
    statements = re.compile(r"sqlalchemy\.(select|insert|update|delete|text|Table)$|webapp\.storage\.tables\b")
    assert [edge for edge in outside if statements.match(edge[1])] == []


def test_a_game_is_scored_without_loading_what_pictures_need(tmp_path):
    program = f"""if True:
        import pathlib, sys
        from threesomes.webapp import Settings, create_app
        client = create_app(Settings(data_dir=pathlib.Path(sys.argv[1]))).test_client()
        for kind in {list(GAMES)}:
            game = client.post("/api/v1/games", json={{"kind": kind, "players": ["Ana", "Bo", "Cy"]}}).json
            assert client.get(f"/games/{{game['id']}}").status_code == 200
        assert [client.get(path).status_code for path in ("/", "/hand", "/sets")] == [200] * 3
        print(*(name for name in {FOR_PICTURES} if name in sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-P", "-c", program, tmp_path], text=True).split() == []
