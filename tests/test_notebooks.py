"""The notebooks run, at a small size, and are saved with their outputs."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("path", sorted(ROOT.glob("analyses/*.ipynb")), ids=lambda path: path.stem)
@pytest.mark.slow
def test_notebook(path, monkeypatch, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    first, *others = (cell for cell in notebook.cells if cell.cell_type == "code")
    assert all(cell.outputs for cell in others)
    first.source, sizes = re.subn(r"GAMES = .*", "GAMES = 200", first.source)
    assert sizes == 1
    if "sb3_contrib" in first.source:
        why = f"{path.name} is not run: it needs sb3-contrib, which is no dependency of ours"
        pytest.importorskip("sb3_contrib", reason=why)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(tmp_path)
    NotebookClient(notebook).execute()
