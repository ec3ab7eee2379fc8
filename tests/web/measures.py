"""Measuring a page: its layout, and how accessible it is."""

from pathlib import Path

LAYOUT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def layout_faults(page):
    """Of the open dialog, or else of the table, or else of the whole page."""
    return page.evaluate(LAYOUT)


def axe_faults(page):
    """What axe-core finds serious or critical."""
    assert _AXE.exists(), "The browser tests need axe-core. Run: npm ci"
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8") + "; null")
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    return [
        f"{rule['id']}: {node['html'][:200]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
