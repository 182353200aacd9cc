"""Data flows one way, so a package imports only from those before it."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "pdevdb"
LAYERS = ["common", "store", "notation", "text", "reading", "facts", "analysis", "classify", "output"]
LAYERS += ["api", "web", "cli"]


def imported_layers(path):
    """The layers that a module imports from, inside functions too."""
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {name.split(".")[1] for name in names if name.startswith("pdevdb.")} - {"__version__"}


def allowed_in(layer):
    if layer in ("notation", "text"):  # these know no study
        return {"common", "notation", layer}
    if layer == "web":  # it reaches a study only through the API, and takes the common look from output
        return {"common", "output", "api", layer}
    if layer == "cli":  # the commands call only the API
        return {"common", "api", "web", layer}
    return set(LAYERS[: LAYERS.index(layer) + 1])


def test_every_module_belongs_to_a_layer():
    names = {path.stem for path in PACKAGE.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists()}
    assert names == {"__init__", "__main__", *LAYERS}


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_go_one_way(layer):
    wrong = {path.name: imported_layers(path) - allowed_in(layer) for path in (PACKAGE / layer).rglob("*.py")}
    assert {name: layers for name, layers in wrong.items() if layers} == {}
