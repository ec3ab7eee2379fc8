"""For looking at the folders that releases wrote. Never edit those, or their figures."""

import hashlib
import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

FORMAT_1 = Path(__file__).with_name("format_1")

of_its_python = pytest.mark.skipif(
    sys.version_info[:2] != (3, 11), reason="a digest is of one Python's bytecode"
)


def figures_in(name):
    return json.loads(FORMAT_1.with_name(name).read_text(encoding="utf-8"))


def copy_of(name, tmp_path):
    return Path(shutil.copytree(FORMAT_1 / name, tmp_path / name))


def parts_of(folder):
    return {path: (path.stat().st_ino, path.read_bytes()) for path in folder.rglob("*.parquet")}


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def point_estimates(findings):
    """Each table's numbers by column, without the intervals and tests, whose method may improve."""
    of_method = ("low", "high", "p_value")
    tables = (finding.table.select_dtypes("number") for finding in findings)
    return [
        {name: table[name].tolist() for name in table if not name.endswith(of_method)}
        for table in tables
    ]


def assert_same_figures(findings, released):
    for table, figures in zip(point_estimates(findings), released, strict=True):
        for name, values in figures.items():
            if name == "share" and min(values) < 0:  # The releases could give luck such a share.
                values = (np.maximum(values, 0) / np.maximum(values, 0).sum()).tolist()
            assert table[name] == pytest.approx(values, nan_ok=True), name


def assert_same_rows(run, released):
    for name in ("games", "players"):
        rows = getattr(run, name).select(released[name]["columns"]).collect().rows()
        assert digest(json.dumps(rows)) == released[name]["digest"], name
