"""The command as people use it, and misuse it."""

import csv
import io
import json
import os
import pydoc
import re
import shlex
import time
from contextlib import suppress
from inspect import signature

import pytest
from pypdf import PdfReader

import skipbo_sim as sim
from skipbo_sim.cli import COMMANDS, status_of
from skipbo_sim.findings.formats import cells
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.runs.playing.progress import progress
from skipbo_sim.support.files import MAX_FILE_LENGTH
from skipbo_sim.support.messages import say
from tests.processes import PATIENCE, assert_same_games, contents, finished, started
from tests.support import run_with_a_bot_named


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a run in it, and some things that are no run and no rules."""
    folder = tmp_path_factory.mktemp("Mes parties à [2] 100% #1 *")
    sim.simulate(bots="greedy,random", games=200, out=folder / "run")
    (folder / "photos").mkdir()
    (folder / "photos" / "cat.jpg").write_bytes(b"\xff\xd8\xff")
    (folder / "broken.toml").write_text("stock_size 10")
    (folder / "utf16.toml").write_text("stock_size = 10", encoding="utf-16")
    (folder / "huge.toml").write_text("#" * (MAX_FILE_LENGTH + 1))
    (folder / "deep.toml").write_text("wilds = " + "[" * 100_000)
    (folder / "long.toml").write_text("wilds = " + "9" * 100_000)
    return folder


@pytest.fixture
def command(home, monkeypatch, capsys):
    monkeypatch.chdir(home)

    def run(line):
        capsys.readouterr()
        return status_of(shlex.split(line)), *capsys.readouterr()

    return run


LONG_NAME = "x" * 300
BAD_INPUT = {
    "export run move --out m.csv": "Did you mean 'moves'?",
    "export run moves --out m.xlsx": "goes to a .parquet or .csv file",
    "export run moves --out broken.toml/m.csv": "Choose another place",
    "export run games --out m.csv --games 0": "games must be a whole number",
    "export photos games --out m.csv": "is not a run",
    "export run moves --out m.csv --bots lost.py:mine": "There is no file 'lost.py'",
    "run --rule doors=3,wilds=9": "Give each its own",
    "run --bots \"'greedy,random'\"": "Use double quotes",
    "analyze run/manifest.json": "it is a file. Name the folder of a run, such as ",
    "analyze run/parts": "Name the folder of a run, such as ",
    "analyze .": "Name the folder of a run, such as ",
    "run --game jakpot": "Did you mean 'jackpot'?",
    "run --bots gredy": "Did you mean 'greedy'?",
    "run --bots 'planner(cation=1)'": "Did you mean 'caution'?",
    "run --bots ''": "Choose from",
    "run --bots greedy,greedy,greedy,greedy,greedy": "2 to 4 players, not 5",
    "run --bots greedy,random --players 3": "2 bots are named for 3 players",
    "run --players 5": "2 to 4 players, not 5",
    "run --players 99999999999999999999": "2 to 4 players",
    "run --games 0": "from 1 to 100,000,000,000",
    "run --games 1e12": "from 1 to 100,000,000,000",
    "run --seed -1": "seed must be a whole number from 0 to",
    "run --seed 99999999999999999999": "seed must be a whole number from 0 to",
    "run --jobs 0": "from 1 to 1,024",
    "run --jobs 100000": "from 1 to 1,024",
    "run --rule stok_size=3": "Did you mean 'stock_size'?",
    "run --rule stock_size": "NAME=VALUE",
    "run --rule stock_size=0": "from 1 to",
    "run --rule stock_size=2.5": "a whole number",
    "run --rule max_turns=1e30": "from 1 to",
    "run --rule must_play=perhaps": "true or false",
    "run --rule stock_size=30": "cards",
    "run --rule wilds=1 --rule Wilds=2": "given twice",
    "run --rule orange_chips=1,2": "one for each of the 4 players",
    "run --rules missing.toml": "No such file",
    "run --rules photos": "Is a directory",
    "run --rules broken.toml": "line 1",
    "run --rules utf16.toml": "Save it as UTF-8",
    "run --rules huge.toml": "over 1,000,000 characters",
    "run --rules deep.toml": "not valid TOML",
    "run --rules long.toml": "not valid TOML",
    "run --rules ~nobody-of-this-name/r.toml": "No such file",
    "run --out photos": "holds other files, such as cat.jpg",
    "run --out broken.toml": "is a file, not a folder",
    "run --out broken.toml/run": "Can't write to",
    "run --bots planner --out run": "holds a run with bots greedy,random",
    f"run --out {LONG_NAME}": "too long",
    "analyze missing": "There is no folder",
    "analyze ~nobody-of-this-name": "There is no folder",
    f"analyze {LONG_NAME}": "too long",
    "analyze photos": "is not a run",
    "analyze run seets": "Did you mean 'seats'?",
    "analyze run --format xls": "Choose from: text, csv, json, markdown",
    "report run missing --out r.pdf": "There is no folder",
    "report run --out broken.toml": "goes to a .pdf file",
    "report run --out broken.toml/r.pdf": "Can't write",
    "replay run 200": "from 0 to 199",
    "replay photos 0": "is not a run",
    "run --format xls": "Choose from: text, csv, json, markdown",
    "analyze run seats --chart seats.jpg": ".png, .svg or .pdf",
    "analyze run seats --chart broken.toml/seats.png": "Not a directory. Choose another place",
    f"tournament --chart {LONG_NAME}.png": "too long",
    f"tournament --out {LONG_NAME}": "too long",
    f"tune planner --out {LONG_NAME}": "too long",
    f"advise {LONG_NAME}": "too long",
    "advise ~nobody-of-this-name/table.toml": "No such file",
    "advise missing 0 1": "There is no folder",
    "rules --game uno": "Choose from: jackpot, classic, skipbuno",
    "bots --game clasic": "Did you mean 'classic'?",
}


@pytest.mark.parametrize("line", BAD_INPUT, ids=lambda line: line[:50])
def test_bad_input_gets_one_message_and_changes_nothing(line, command, home):
    before = contents(home)
    to_folder = line.startswith("run") and "--out" not in line
    status, out, err = command(line + " --out new" * to_folder)
    assert (status, out) == (2, "")
    assert err.startswith("Error: ") and len(err.splitlines()) == 1
    assert BAD_INPUT[line] in err
    assert contents(home) == before


@pytest.mark.parametrize("line", ["run --seed x", "run --gams 5", "analyse run", "replay run"])
def test_a_slip_in_the_command_itself_points_to_the_help(line, command):
    status, out, err = command(line)
    assert (status, out) == (2, "")
    assert "for help" in err


def test_input_as_people_write_it_gives_the_games_of_the_clean_form(command, tmp_path):
    file = tmp_path / "règles de la maison [2].toml"
    lines = ["# Chez Zoé", "", "  Stock-Size=6  ", "must_play = true", "WILDS = 3", '"doors" = "1"']
    file.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    typed = "run --game ' JackPot' --bots 'Greedy, RANDOM ' --games 0.1K --rule 'Wilds = 9'"
    assert command(f"{typed} --rules '{file}' --out '{tmp_path}/a b/é [*]/'")[0] == 0
    rules = {"stock_size": 6, "must_play": True, "wilds": 9, "doors": 1}
    clean = sim.simulate("jackpot", ["greedy", "random"], 100, rules=rules)
    assert_same_games(sim.load(tmp_path / "a b" / "é [*]"), clean)


def test_every_format_gives_the_same_table(command, home):
    rows = json.loads(command("analyze run Seats --format JSON")[1])
    assert rows == sim.load(home / "run").table("seats").to_dict("records")
    in_csv = csv.DictReader(io.StringIO(command("analyze run seats --format csv")[1]))
    assert [float(row["win_rate"]) for row in in_csv] == [row["win_rate"] for row in rows]
    for form in ("text", "markdown"):
        assert f"{rows[0]['win_rate']:.0%}"[:-2] in command(f"analyze run seats --format {form}")[1]
    assert {"seats", "bots", "chips", "jackpots"} <= {
        row["table"] for row in json.loads(command("analyze run --format json")[1])
    }


@pytest.mark.parametrize("name", ["simulate", "sweep", "compare", "train"])
def test_a_function_shows_the_keywords_that_it_shares_and_names_a_misspelt_one(name):
    function = getattr(sim, name)
    assert "seed: int = 0" in pydoc.render_doc(function) and "**" not in str(signature(function))
    with pytest.raises(TypeError, match=f"{name}.*'house_rule'. Did you mean 'house_rules'"):
        function(house_rule="mine.py")


def test_run_prints_its_headline_tables_in_any_format(command, home):
    rows = json.loads(command("run --bots greedy,random --games 200 --format json")[1])
    seats = [row["win_rate"] for row in rows if row["table"] == "seats"]
    assert seats == sim.load(home / "run").table("seats").win_rate.tolist()


TALKERS = """
print("read")

def compiled(view, volume=1):
    if view.turn == 1:
        print("said", view.hand, volume)
    return view.greedy_move()

def plain(view):
    if view.turn == 1:
        print("said", view.greedy_move())
    return view.greedy_move()
"""


@pytest.mark.parametrize(
    "line",
    [
        "run --bots {}:compiled --games 200 --jobs 2",
        "compare {}:plain random --games 4 --jobs 2",
        "tune {}:compiled --vary volume=0..9 --generations 1 --games 2 --confirm 2",
    ],
)
def test_what_a_bot_prints_stays_out_of_the_results(line, command, tmp_path):
    (tmp_path / "talkers.py").write_text(TALKERS)
    status, out, err = command(line.format(tmp_path / "talkers.py") + " --format json")
    assert status == 0 and json.loads(out)
    assert "read\n" in err and re.search(r"said\s+(\[\d|play|buy|discard)", err)
    assert ("plain Python" in err) == (":plain" in line)


def test_a_chart_goes_where_a_tilde_points(command, tmp_path, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    assert command("analyze run seats --chart=~/charts/seats.svg")[0] == 0
    assert "<svg" in (tmp_path / "charts" / "seats.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("width", [40, 60, 80])
def test_a_narrow_terminal_gets_every_number_whole(width, home, monkeypatch):
    finding = sim.load(home / "run").finding("chips")
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    text = str(finding)
    assert max(map(len, text.splitlines())) <= width
    assert [cell for row in cells(finding).rows for cell in row[1:] if cell not in text] == []


def test_replay_prints_the_game(command, home):
    assert command("replay run 7")[:2] == (0, sim.load(home / "run").replay(7) + "\n")


@pytest.mark.parametrize("name", NAMES)
def test_rules_and_bots_list_all_that_a_game_has(name, command):
    game = find_game(name)
    rules, bots = command(f"rules --game {name}")[1], command(f"bots --game {name}")[1]
    assert [option.name for option in game.options if f" {option.name} = " not in rules] == []
    assert [bot.name for bot in game.bots if f"  {bot.name} " not in bots] == []


MARKUP = "=SUM(A1) #x $y_$ [bold] <b>|*"


@pytest.fixture(scope="module")
def marked_up(tmp_path_factory):
    return run_with_a_bot_named(MARKUP, tmp_path_factory.mktemp("markup"))


def test_a_name_full_of_markup_stays_text_in_the_terminal_markdown_and_csv(marked_up, command):
    assert f"\n{MARKUP}  " in command(f"analyze {marked_up} bots")[1]
    markdown = command(f"analyze {marked_up} --format markdown")[1]
    assert r"| =SUM(A1) \#x \$y\_\$ \[bold\] \<b\>\|\* |" in markdown
    assert not re.search(r"#x \$|\[bold]|<b>", markdown)
    cells = [*csv.reader(io.StringIO(command(f"analyze {marked_up} --format csv")[1]))]
    assert {cell for row in cells for cell in row if cell.startswith(("=", "'"))} == {f"'{MARKUP}"}
    assert "<b>|" not in sim.load(marked_up)._repr_html_()


def test_a_name_or_title_full_of_markup_stays_text_in_charts_and_the_pdf(
    marked_up, command, tmp_path
):
    title = r'#panic("no") $x^$ [bold] \ @ref'
    assert command(f"report {marked_up} --out {tmp_path}/r.pdf --title '{title}'")[0] == 0
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "r.pdf").pages)
    assert text.startswith(title) and MARKUP in text
    run = sim.load(marked_up)
    for table in ("bots", "chips"):
        run.plot(table).savefig(io.BytesIO())  # As mathematics, $y_$ would be an error.
    assert MARKUP in [label.get_text() for label in run.plot("bots").axes[0].get_yticklabels()]


def test_control_characters_in_input_do_not_reach_the_terminal(command):
    for line in ("analyze '\x1b[2J'", "run --bots '\x1b[2J'", "run --rules '\x1b[2J'"):
        assert "\x1b" not in command(line)[2]


LIST_MODULES = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"


def test_help_names_every_command_and_imports_nothing_heavy():
    done = finished("--help", first=LIST_MODULES)
    assert done.returncode == 0
    assert all(f"  {command.__name__.replace('_', '-')} " in done.stdout for command in COMMANDS)
    assert not {"numba", "numpy", "polars", "joblib"} & set(done.stderr.split())


def test_a_jackpot_run_imports_no_other_game_and_shows_no_bar_in_a_pipe():
    done = finished("run", "--games", 100, first=LIST_MODULES)
    assert done.returncode == 0 and "100 games" in done.stdout
    modules = set(done.stderr.split())
    games = {name.split(".")[2] for name in modules if name.startswith("skipbo_sim.games.")}
    assert games == {"jackpot", "shared"}
    assert not {"distributed", "matplotlib", "pandas", "tqdm"} & modules


@pytest.mark.parametrize("line", ["--version", "replay run 0"], ids=["at exit", "midway"])
def test_a_closed_pipe_is_quiet(line, home):
    sim.load(home / "run").replay(0)  # Compiles, which would be mentioned.
    with started(*line.split(), cwd=home, env={"PYTHONUNBUFFERED": ""}) as process:
        process.stdout.close()
        assert process.stderr.read() == ""


def test_a_terminal_shows_a_progress_bar_that_moves():
    termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    screen, counts = "", set()
    with started("run", "--games", "10B", stderr=theirs) as process:
        os.close(theirs)
        with suppress(OSError):  # The terminal closes if the command ends.
            while len(counts) < 3 and process.poll() is None:
                screen += os.read(ours, 1000).decode(errors="replace")
                counts = set(
                    re.findall(r"([\d.]+[kM])/10.0G .* games/s", screen.replace("\r", "\n"))
                )
        process.terminate()
        process.wait(PATIENCE)
    os.close(ours)
    assert len(counts) >= 3, screen


def test_a_message_takes_the_bars_line_and_does_not_trail_it(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", terminal)
    with progress(10) as advance:
        time.sleep(0.6)
        advance(5)
        say("Hello")
    assert re.search(r"50%.*\r {60,}\r+Hello\n", terminal.getvalue())
