"""The docs are true: examples run as they are written, and links and options are current."""

import re
import shlex
from pathlib import Path

import pytest

from docs import reference
from skipbo_sim.cli import status_of
from skipbo_sim.games import NAMES, find_game

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OTHERS = [ROOT / "CHANGELOG.md", *sorted((ROOT / "analyses").glob("*.ipynb"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"# ([\w-]+\.\w+)\n")


def sections_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if named := FILE_NAME.match(code):
            Path(named[1]).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                if line.startswith("skipbo-sim "):
                    assert status_of(shlex.split(line, comments=True)[1:]) == 0, line


@pytest.mark.parametrize("page", [*PAGES, *OTHERS], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def leads_somewhere(file, section):
        path = page.parent / (file or page.name)
        return section in sections_of(path) if section else path.exists()

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []


def test_the_pages_that_the_source_names_exist():
    folders = ("skipbo_sim", "benchmarks", "analyses", "tests")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    texts = (file.read_text(encoding="utf-8") for file in files)
    named = {name for text in texts for name in re.findall(r"docs/[\w-]+\.md", text)}
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_contents_list_every_page():
    contents = (ROOT / "docs" / "README.md").read_text(encoding="utf-8")
    pages = [page.name for page in PAGES if page.name != "README.md"]
    assert [name for name in pages if f"]({name})" not in contents] == []


def test_the_reference_is_that_of_todays_source():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.reference()


@pytest.mark.parametrize("name", NAMES)
def test_a_games_page_has_its_options_as_they_are(name):
    page = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    for option in find_game(name).options:
        row = re.search(rf"^\| `{option.name}` \|(.*)", page, re.MULTILINE)
        default, allowed, basis = (cell.strip(" `") for cell in row[1].split("|")[:3])
        assert (option.read(default, 4), basis) == (option.default, option.basis)
        if type(option.default) in (int, float):
            assert allowed == f"{option.low:,} to {option.high:,}"
