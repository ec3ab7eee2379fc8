"""The owner's command: from a file with what is in their box to a first page."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skipbo_sim.analysis.common.minutes import read_seconds
from skipbo_sim.findings.finding import Finding
from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.box.questions import FAMILY, sized_study
from skipbo_sim.lab.jobs import store_for
from skipbo_sim.lab.rules_file import game_in, rules_in
from skipbo_sim.lab.studies.questions import read_question
from skipbo_sim.lab.studies.study_report import study_report
from skipbo_sim.report.content import FirstPage
from skipbo_sim.report.first_page.page import page_as_text
from skipbo_sim.report.pdf import pdf_path, write_pdf
from skipbo_sim.runs.plan import DEFAULT_PLAYERS, read_count
from skipbo_sim.runs.store import open_store
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import output_path, user_path
from skipbo_sim.support.messages import for_stdout, say
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.writing import write_whole


@dataclass(frozen=True, repr=False)
class Box:
    """Print it for the answers. `findings` are the tables behind them."""

    report: Path
    findings: list[Finding]
    _page: FirstPage

    def __repr__(self) -> str:
        return for_stdout(page_as_text(self._page))


def new_box(path: str | Path, game: str = DEFAULT_GAME) -> Path:
    """Write a rules file to fill in, which says what to count in your box. It replaces no file."""
    form, file = Path(__file__).with_name(f"{find_game(game).name}.toml"), user_path(path)
    if file.exists():
        raise InputError(f"{file} is there already, and stays as it is. Choose another name.")
    file = output_path(file, "A rules file", ".toml")
    file.parent.mkdir(parents=True, exist_ok=True)
    write_whole(file, form.read_bytes())
    return file


def _command(file: Path, setup: Setup, most: int | None) -> str:
    words = ["skipbo-sim", "box", file.name, "--game", setup.game, "--players", str(setup.players)]
    words += ["--seed", str(setup.seed), *["--most-games", str(most)] * bool(most)]
    if setup.house_rules and setup.house_rules.file:
        words += ["--house-rules", setup.house_rules.file]
    if isinstance(setup.seconds, dict):
        words += ["--seconds", ",".join(f"{kind}={n}" for kind, n in setup.seconds.items())]
    return command_line(words)


def box(
    path: str | Path,
    *,
    game: str | None = None,
    players: int = DEFAULT_PLAYERS,
    seed: int = 0,
    house_rules: Any = None,
    seconds: Any = None,
    report: str | Path | None = None,
    most_games: int | float | str | None = None,
    jobs: int | None = None,
    out: str | Path | None = None,
) -> Box:
    """Answer six questions about the game in a rules file, and write them as a PDF.

    For my-box.toml, the `report` is by default my-box.pdf, and the games are kept in my-box-games,
    both in the current folder. The same call resumes. `most_games` caps every run, for a trial.
    """
    from skipbo_sim.lab.studies.study_file import StudyFile

    if not (file := user_path(path)).exists():
        new = command_line(["skipbo-sim", "box", str(file), "--new"])
        raise InputError(f"There is no file {file}. To get one to fill in, run: {new}")
    game = game_in(file) if game is None else find_game(game).name
    rules, most = (
        rules_in(file, game),
        None if most_games is None else read_count(most_games, "most_games"),
    )
    # Taking luck out would cost more compiling than it saves in so few games.
    setup = Setup(
        game, FAMILY, 1, players=players, seed=seed, rules=rules, house_rules=house_rules,
        jobs=jobs, seconds=seconds, luck=False,
    )  # fmt: skip
    plan, pdf = setup.plan(), pdf_path(f"{file.stem}.pdf" if report is None else report)
    read_seconds(seconds)
    out = f"{file.stem}-games" if out is None else out
    for lack in plan.game.beyond_the_box(plan.rules, plan.players):
        say(f"Warning: {file} makes it {lack}. Check your counts.")
    say(f"Playing {plan.game.title} as in {file}. It takes up to two minutes on two cores.")
    with open_store(out, setup.workers, None) as store:
        asked = sized_study(setup, store)
    title = f"{plan.game.title}, as you play it"
    given = {"game": game, "players": plan.players, "seed": plan.seed, "seconds": seconds}
    whole = StudyFile(title=title, bots=FAMILY, rules=rules, luck=False, **given, **asked)
    whole = whole.model_copy(update={"house_rules": setup.house_rules})  # They may be functions.
    questions, answered = [read_question(whole, one, most) for one in whole.question], []
    topics = [one.topic for one in whole.question if one.topic]
    with store_for([job for one in questions for job in one.jobs], setup.workers, out) as store:
        for question in questions:
            if topic := question.section.topic:
                say(f"{topics.index(topic) + 1} of {len(topics)}: {topic}")
            answered.append(question.answered(store))
    found = study_report(whole, answered, store.games, _command(file, setup, most))
    write_pdf(found, pdf)
    say(f"Wrote {pdf}. The games are kept in {out}, which you may delete.")
    return Box(pdf, [one.finding for one in answered], found.first_pages[0])
