"""Which questions a run can answer. Modules in common/ and a game's folder list QUESTIONS."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from skipbo_sim.analysis.discovery import declared
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.observers import Observer
from skipbo_sim.findings.finding import Finding
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.errors import InputError, known_name, plain_name

FAVOURED, LUCK_AND_SKILL = "Who is favoured", "Luck and skill"  # Topics that games share.


@dataclass(frozen=True)
class Question:
    name: str
    answer: Callable[..., Finding]  # (run), or (run, seconds) if it `is_timed`.
    # Where it stands among the others; lower comes first.
    place: int
    # For a report: the question in words, and the heading that it stands under.
    ask: str = ""
    topic: str = "More about the game"
    # The columns and tallies that it needs. It is asked of any game that has them.
    needs: tuple[str, ...] = ()
    # Whether `run` prints it.
    is_headline: bool = False
    # Whether it says anything about this run. If not, it is given only when asked for by name.
    is_telling: Callable[[StoredRun], bool] = lambda run: True
    # What it takes, if a run of this plan can't answer it.
    obstacle: Callable[[Plan], str | None] = lambda plan: None
    # If it replays games, what follows them. Such a table is given only when asked for by name.
    observer: Observer | None = None
    replays: bool = False  # The same, for one whose observer is made for each game.
    is_timed: bool = False  # Whether it gives minutes, by a model that users can set.

    @property
    def is_by_name(self) -> bool:
        return bool(self.observer or self.replays)

    def is_possible(self, run: StoredRun) -> bool:
        return not self.obstacle(_as_played(run))

    def check(self, plan: Plan) -> None:
        if obstacle := self.obstacle(plan):
            raise InputError(f"The table `{self.name}` needs {obstacle}")


def _as_played(run: StoredRun) -> Plan:
    return replace(run.plan, deals=run.deals)


@dataclass(frozen=True)
class Supplement:
    """What a game adds to a common table. Modules list these as SUPPLEMENTS."""

    table: str
    add: Callable[[StoredRun, Finding], Finding]
    needs: str  # A tally.


def _all_questions() -> list[Question]:
    return sorted(declared("QUESTIONS"), key=lambda question: (question.place, question.name))


def _questions_on(recorded: set[str]) -> list[Question]:
    return [
        q
        for q in _all_questions()
        if {*q.needs, q.observer and q.observer.needs} <= {*recorded, None}
    ]


def questions_for(run: StoredRun) -> list[Question]:
    """Goes by what the run holds, which may be less than its game records today."""
    return _questions_on(
        {*run.game_columns, *run.player_columns, *run.tallies, *run.plan.game.events.values()}
    )


def tables_of(game: Game) -> dict[str, Question]:
    return {question.name: question for question in _questions_on(game.recorded)}


def answer(run: StoredRun, name: str, seconds: object = None) -> Finding:
    possible = {question.name: question for question in questions_for(run)}
    if plain_name(name) in {question.name for question in _all_questions()} - set(possible):
        raise InputError(
            f"{run.plan.game.title} has no table '{plain_name(name)}'."
            f" Choose from: {', '.join(possible)}."
        )
    question = possible[known_name("table", name, possible)]
    if seconds is not None:
        if not question.is_timed:
            raise InputError(f"`seconds` is for the table health. {question.name} has no minutes.")
        return question.answer(run, seconds)
    if question not in run.memo:
        question.check(_as_played(run))
        finding = question.answer(run)
        for supplement in declared("SUPPLEMENTS"):
            if supplement.table == question.name and supplement.needs in run.tallies:
                finding = supplement.add(run, finding)
        run.memo[question] = finding
    return run.memo[question]


def answers(run: StoredRun, *, headlines_only: bool = False) -> dict[str, Finding]:
    """Every table that says something about the run, and needs no replay."""
    return {
        question.name: answer(run, question.name)
        for question in questions_for(run)
        if (question.is_headline or not headlines_only)
        and not question.is_by_name
        and question.is_possible(run)
        and question.is_telling(run)
    }
