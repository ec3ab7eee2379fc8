"""A guide's content as a PDF, and as Markdown with its pictures beside it."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from analyses.guides.guide import HERE
from skipbo_sim.report.pdf import typeset

_HABITS = "Playing whatever fits throws many chances away. Each figure is a habit's share of them."
_CARD = "Go through it from the top on every turn."


def _table(rows: Sequence[Sequence[str]]) -> str:
    rule = [":--", *["--:"] * (len(rows[0]) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]])


def _picture(name: str, rule: dict[str, Any]) -> str:
    return f"pictures/{name}-{rule['switch']}.svg"


def _paragraphs(name: str, content: dict[str, Any]) -> Iterator[str]:
    yield from (f"# {content['title']}", *content["introduction"], _table(content["strength"]))
    yield content["opponents"]
    yield from ("## The rules of thumb", content["ranking"])
    for rule in content["rules"]:
        yield f"### {rule['number']}. {rule['title']} ({rule['worth']})"
        yield from (rule["text"], f"![A position for this rule]({_picture(name, rule)})")
        yield f"- **Do:** {rule['right']}\n- **Don't:** {rule['wrong']}"
    for note in content["notes"]:
        yield from (f"## {note['title']}", *note["paragraphs"])
    yield from ("## The habits that lose most", _HABITS)
    yield "\n".join(f"- **{h['title']}: {h['share']}.** {h['text']}" for h in content["habits"])
    yield from ("## What each rule is worth", content["about_worth"], _table(content["worth"]))
    yield content["method"]
    yield from ("## A card for the table", _CARD)
    yield "\n".join(f"1. {step['line']} (See {step['rules']}.)" for step in content["card"])


def write_guide(name: str, content: dict[str, Any], folder: Path) -> Path:
    (folder / "pictures").mkdir(parents=True, exist_ok=True)
    for rule in content["rules"]:
        (folder / _picture(name, rule)).write_text(rule["svg"], encoding="utf-8")
    markdown = "\n\n".join(_paragraphs(name, content)) + "\n"
    (folder / f"{name}-guide.md").write_text(markdown, encoding="utf-8")
    data = json.dumps(content | {"about_habits": _HABITS, "about_card": _CARD})
    pdf = folder / f"{name}-guide.pdf"
    pdf.write_bytes(typeset(HERE / "guide.typ", guide=data))
    return pdf
