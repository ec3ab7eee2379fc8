"""Measure the strategy guides' rules, and write the guides. Run it again to resume."""

import argparse
from pathlib import Path

from analyses.guides.content import content
from analyses.guides.guide import guide_names, read_guide
from analyses.guides.writing import write_guide

parser = argparse.ArgumentParser(prog="python -m analyses.guides", description=__doc__)
parser.add_argument("--only", choices=guide_names(), help="one guide, instead of all")
parser.add_argument("--out", type=Path, default=Path("runs/guides"), help="where games are kept")
parser.add_argument("--to", type=Path, default=Path("reports"), help="where the guides go")
asked = parser.parse_args()
for name in [asked.only] if asked.only else guide_names():
    print("Wrote", write_guide(name, content(read_guide(name), asked.out / name), asked.to))
