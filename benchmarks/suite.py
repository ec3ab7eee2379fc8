"""Measures sections of the speed figures, prints them, and puts them into the page."""

import argparse
import importlib.util
import sys
import tempfile
import time
import traceback
from pathlib import Path

from benchmarks import page
from benchmarks.revision import ROOT, checked_out
from benchmarks.sections import AGAINST, QUICK, SECTIONS, USUAL, Bench
from benchmarks.timing import Places


def _asked() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; default: all but the last")
    add("--quick", action="store_true", help="a rough look at the main ones, which writes nothing")
    add("--out", type=Path, help="the folder of speed-figures.md; default: docs")
    add("--against", metavar="REV", help="race that git revision, and write nothing")
    add("--repeats", type=int, help="default: 5, or 2 if quick")
    add("--seconds", type=float, default=0.25, help="for one timing; default: 0.25")
    asked = parser.parse_args()
    asked.known = AGAINST if asked.against else SECTIONS
    usual = list(AGAINST) if asked.against else QUICK if asked.quick else USUAL
    asked.sections = asked.sections or usual
    if unknown := set(asked.sections) - set(asked.known):
        parser.error(f"There is no section {min(unknown)}. Choose from {', '.join(asked.known)}.")
    has_peers = all(map(importlib.util.find_spec, ("rlcard", "pyspiel", "pgx", "gymnasium")))
    if {"peers", "envs"} & set(asked.sections) and not has_peers:
        parser.error("The sections peers and envs need the peers: pip install '.[peers,rl]'")
    asked.out = None if asked.against else asked.out or (None if asked.quick else ROOT / "docs")
    asked.repeats = asked.repeats or (2 if asked.quick else 5)
    return asked


def main() -> None:
    asked, titles = _asked(), [section.title for section in SECTIONS.values()]
    failed = []
    if asked.out:
        asked.out.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Places(asked.against and checked_out(asked.against)) as places,
    ):
        bench = Bench(places, Path(scratch), asked.out, asked.repeats, asked.seconds)
        for name in asked.sections:
            began, (title, measure) = time.monotonic(), asked.known[name]
            try:
                text = page.section(title, measure(bench))
            except Exception:
                traceback.print_exc()
                failed.append(name)
                places.close()  # One of them may have crashed.
                continue
            print(text, flush=True)
            print(f"{name} took {time.monotonic() - began:.0f} s\n", file=sys.stderr)
            if asked.out:
                page.put_into(asked.out / "speed-figures.md", text, titles)
    if failed:
        sys.exit(f'Not measured. To try again: make bench SECTIONS="{" ".join(failed)}"')
