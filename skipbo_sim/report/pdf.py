"""Typesetting. All text reaches the template as JSON data, so none of it is ever read as markup."""

import json
import re
from pathlib import Path
from typing import Any

from skipbo_sim.report.content import Report
from skipbo_sim.support.files import output_path
from skipbo_sim.support.messages import printable
from skipbo_sim.support.writing import write_whole

_TEMPLATE = Path(__file__).with_name("report.typ")


def _printable(data: Any) -> Any:
    """Characters that no font has a shape for are spelled out, as in a terminal."""
    if isinstance(data, dict):
        return {key: value if key == "svg" else _printable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_printable, data))
    return printable(re.sub(r"[^\S\n]", " ", data)) if isinstance(data, str) else data


def pdf_path(out: str | Path) -> Path:
    """Where a report may go. Checked before the work, and so that no other file is overwritten."""
    return output_path(out, "A report", ".pdf")


def typeset(template: Path, **inputs: str) -> bytes:
    """With the fonts that ship with our dependencies alone, so that it looks alike everywhere."""
    import matplotlib
    import typst

    pdf = typst.compile(
        str(template),
        sys_inputs=inputs,
        font_paths=[str(Path(matplotlib.get_data_path(), "fonts", "ttf"))],
        ignore_system_fonts=True,
    )
    assert isinstance(pdf, bytes)
    return pdf


def write_pdf(report: Report, out: str | Path) -> Path:
    from skipbo_sim.report.layout import report_data  # matplotlib is slow to import, and large.

    path = pdf_path(out)
    pdf = typeset(_TEMPLATE, report=json.dumps(_printable(report_data(report))))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, pdf)
    return path
