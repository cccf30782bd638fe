"""The shape of the source: what docs/architecture.md promises about who includes whom."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[2]
LAYERS = {"engine": 0, "io": 1, "operations": 2, "cli": 3, "library": 3, "python": 3}
INCLUDE_ROOTS = [ROOT, *(ROOT / name for name in ("engine", "io", "cli", "library/include"))]


def includes():
    for layer in LAYERS:
        for source in (ROOT / layer).rglob("*.[ch]pp"):
            for name in re.findall(r'^#include "(.*)"', source.read_text(), re.MULTILINE):
                candidates = (folder / name for folder in (source.parent, *INCLUDE_ROOTS))
                header = next(filter(Path.exists, candidates))
                yield source.relative_to(ROOT), header.relative_to(ROOT)


def test_includes_run_one_way_and_no_face_uses_another():
    upwards = {
        (str(source), header.parts[0])
        for source, header in includes()
        if source.parts[0] != header.parts[0] and LAYERS[source.parts[0]] <= LAYERS[header.parts[0]]
    }
    assert upwards == {("python/native/program.cpp", "cli")}  # `python -m bitdoku` is the program


def test_no_folders_include_each_other():
    folders = TopologicalSorter()
    for source, header in includes():
        if source.parent != header.parent:
            folders.add(source.parent, header.parent)
    order = list(folders.static_order())  # raises CycleError, with the circle
    assert (
        order.index(Path("engine/core"))
        < order.index(Path("operations"))
        < order.index(Path("cli"))
    )


def test_no_python_files_import_each_other():
    modules = TopologicalSorter()
    for source in (ROOT / "python/bitdoku").rglob("*.py*"):
        if source.suffix == ".pyc":
            continue
        parts = source.relative_to(ROOT / "python").with_suffix("").parts
        name = ".".join(parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(source.read_text())):
            if isinstance(node, ast.ImportFrom):
                modules.add(name, node.module)
            elif isinstance(node, ast.Import):
                modules.add(name, *(alias.name for alias in node.names))
    order = list(modules.static_order())
    assert order.index("bitdoku._core") < order.index("bitdoku._api") < order.index("bitdoku")
