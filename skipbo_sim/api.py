"""The calls that users start from, and the Run that they get back."""

import copy
import html
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, cast

import polars as pl

from skipbo_sim.analysis.catalogue import answer, answers, questions_for
from skipbo_sim.analysis.conditions import conditions_of, warnings_of
from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.findings.collection import Findings
from skipbo_sim.findings.finding import Finding
from skipbo_sim.games import find_game
from skipbo_sim.lab.arguments import RunOptions, Setup, with_run_options
from skipbo_sim.positions.state import State, dealt
from skipbo_sim.report.of_runs import report_runs
from skipbo_sim.runs.folder import save_copy
from skipbo_sim.runs.frames.export import export_frame
from skipbo_sim.runs.frames.lazy import frame_of
from skipbo_sim.runs.plan import DEFAULT_PLAYERS, MAX_GAMES, mention_rounding
from skipbo_sim.runs.recording import record_run, unnamed_bots
from skipbo_sim.runs.replay import replay_lines, stored_step
from skipbo_sim.runs.stored import StoredRun, load_run
from skipbo_sim.runs.upgrade import upgrade_run
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.options import Settings, whole_number

if TYPE_CHECKING:
    from skipbo_sim.lab.design.verdict import Design


class Run(Findings):
    """Games that were played, from `simulate` or `load`."""

    def __init__(self, stored: StoredRun) -> None:
        self._stored = stored

    @property
    def games(self) -> pl.LazyFrame:
        """A row per game."""
        return self._stored.game_rows()

    @property
    def players(self) -> pl.LazyFrame:
        """A row per game and seat."""
        return self._stored.player_rows()

    def openings(self, games: int | str | None = None, *, bots: Any = None) -> pl.LazyFrame:
        """A row per game and seat, and round if the game has rounds, just after the deal.

        Like `turns` and `moves`, it replays the run's first `games` games, by default all, each
        time that it is collected. `bots` are any of your own that the run can't find by itself.
        """
        return frame_of(self._stored, "openings", games, bots).lazy()

    def turns(self, games: int | str | None = None, *, bots: Any = None) -> pl.LazyFrame:
        """A row per turn, with the position as it begins."""
        return frame_of(self._stored, "turns", games, bots).lazy()

    def moves(self, games: int | str | None = None, *, bots: Any = None) -> pl.LazyFrame:
        """A row per move, with the position just before it."""
        return frame_of(self._stored, "moves", games, bots).lazy()

    def export(
        self, frame: str, out: str | Path, games: int | str | None = None, *, bots: Any = None
    ) -> Path:
        """Write "games", "players", "openings", "turns" or "moves" to a .parquet or .csv file."""
        return export_frame(self._stored, frame, out, games, bots)

    @property
    def rules(self) -> Settings:
        """Every rule option, as it was played."""
        return copy.deepcopy(self._stored.plan.rules)

    @property
    def is_partial(self) -> bool:
        """Whether some of its games are yet to be played."""
        return self._stored.is_partial

    @property
    def tables(self) -> list[str]:
        """The names that `table`, `plot` and `finding` take."""
        run = self._stored
        return [question.name for question in questions_for(run) if question.is_possible(run)]

    def _finding(self, name: str) -> Finding:
        return answer(self._stored, name)

    def finding(self, name: str | None = None, *, seconds: Any = None) -> Finding:
        """A table with its sentences, conditions and chart, ready to print.

        `seconds` sets the model behind the minutes in `health`, as in {"turn": 15, "play": 4}.
        """
        return answer(self._stored, self.tables[0] if name is None else name, seconds)

    @property
    def _headlines(self) -> list[Finding]:
        return list(answers(self._stored, headlines_only=True).values())

    def report(self, out: str | Path, *, title: str | None = None, seconds: Any = None) -> Path:
        """Write a PDF of the findings."""
        return report_runs([self._stored], out, title, seconds)

    def replay(self, game: int) -> str:
        """One game, move by move, in words."""
        return "\n".join(replay_lines(self._stored, game))

    def state(self, game: int, move: int) -> State:
        """The position just before that move of that game, with its real hidden cards."""
        return stored_step(self._stored, game, move).before

    def save(self, out: str | Path) -> "Run":
        """Keep the rows in a folder. Returns the run as stored there."""
        return Run(save_copy(self._stored, out))

    def __repr__(self) -> str:
        if not self._stored.parts:
            return f"<Run in {self._stored.folder}, with no games yet>"
        return f"<Run: {' '.join([conditions_of(self._stored), *warnings_of(self._stored)])}>"

    def _repr_html_(self) -> str:
        return super()._repr_html_() if self._stored.parts else html.escape(repr(self))


@with_run_options
def simulate(
    game: str = "jackpot",
    bots: Any = None,
    games: int | float | str = 100_000,
    *,
    rotate: bool = True,
    keep_moves: bool | None = None,
    **options: Unpack[RunOptions],
) -> Run:
    """Play games between bots. The rows are the same for any `jobs`.

    `bots` is one bot for every seat, or a list with one per seat: by default those of the run in
    `out`, or else `planner`. With `rotate`, each deal is played in every seating. With `out`, the
    same call resumes an unfinished run, and more `games` extend it; without, the rows last as
    long as the run and its frames do.
    `house_rules` is a Python file of your own rules, or a list of their functions.
    With `keep_moves`, frames and replays need no bot. By default a run in `out` keeps them, unless
    only `random` and `greedy` play, and any other run does if a bot is slow.
    With `luck`, each game's luck is counted and taken out of the win rates, which narrows their
    intervals. By default that is done with `master`, `search`, trained and plain-Python bots.
    """
    setup = Setup(game, bots, games, **options)
    if bots is None:
        setup = replace(setup, bots=unnamed_bots(setup.find_game(), setup.players, setup.out))
    workers, plan = setup.workers, setup.plan(rotate=rotate)
    mention_rounding(plan, games)
    return Run(record_run(plan, workers, setup.out, keep_moves))


def load(path: str | Path, *, jobs: int | None = None) -> Run:
    """Open a stored run. Every part is checked, and no bot's code is run.

    `jobs` is the number of cores for the frames and tables that replay its games.
    """
    return Run(load_run(path, jobs))


def upgrade(
    path: str | Path, moves: str | Path | None = None, *, bots: Any = None, jobs: int | None = None
) -> Run:
    """Give its moves to a stored run that has none, so that its frames and replays need no bot.

    Its bots play again, unless `moves` is the Parquet file that `export` wrote of its moves. Each
    game is checked against its row. `bots` are any of your own that the run can't find by itself.
    """
    return Run(upgrade_run(path, moves, bots, jobs))


def new_game(
    game: str = "jackpot",
    players: int = DEFAULT_PLAYERS,
    seed: int = 0,
    *,
    rules: Mapping[str, object] | None = None,
    house_rules: Any = None,
    deal: int = 0,
) -> State:
    """The opening position of a deal: the one that `simulate` plays with the same seed."""
    found = find_game(game, house_rules)
    seed, deal = whole_number("seed", seed, 0, MAX_SEED), whole_number("deal", deal, 0, MAX_GAMES)
    return dealt(found, found.settle_rules(rules, players), players, seed, deal)


@with_run_options
def sweep(
    vary: Mapping[str, Iterable[object]],
    game: str = "jackpot",
    bots: Any = DEFAULT_BOT,
    games: int | float | str = 100_000,
    *,
    measures: Any = "first_seat_edge",
    skill_bots: Any = None,
    seconds: Any = None,
    **options: Unpack[RunOptions],
) -> Finding:
    """Play the same deals at each value of one or two settings.

    A setting is a rule option, `house_rules`, `players`, `bots` or `game`. `measures` are those of
    `design`, your own too. The table has a row per measure and setting; the chart shows the first
    measure.
    """
    from skipbo_sim.lab.experiments.sweep import sweep_job
    from skipbo_sim.lab.jobs import carry_out

    setup = Setup(game, bots, games, seconds=seconds, **options)
    return carry_out(sweep_job(setup, vary, measures, skill_bots, Run), setup)


@with_run_options
def design(
    vary: Mapping[str, Iterable[object]] | None = None,
    game: str = "jackpot",
    bots: Any = DEFAULT_BOT,
    games: int | float | str = 25_000,
    *,
    want: str | Iterable[str] = (),
    maximise: str | None = None,
    minimise: str | None = None,
    measures: Any = None,
    skill_bots: Any = None,
    seconds: Any = None,
    tries: int = 300,
    best: int = 5,
    confirm: int | float | str | None = None,
    save: str | Path | None = None,
    **options: Unpack[RunOptions],
) -> "Design":
    """Search the values in `vary` for rules that meet every `want`, such as "turns=18..22".

    Up to `tries` settings play up to `games` games each. The `best` few then play `confirm` games
    on fresh deals: by default 4 times `games`, or 16 times where a want is undecided. They are
    written as rules files into the folder `save`, by default `out`. With several numbers of
    `players`, the wants must hold for each. With nothing to vary, it gives the verdict on `rules`.

    `measures` names more to show, or gives your own by name: a polars expression over `run.games`,
    or a function of a Run that returns `estimate(...)`. docs/design.md lists the built-in ones.
    """
    from skipbo_sim.lab.design.design import design_job
    from skipbo_sim.lab.jobs import carry_out

    setup = Setup(game, bots, games, seconds=seconds, **options)
    job = design_job(
        setup, vary, want, maximise=maximise, minimise=minimise, measures=measures,
        skill_bots=skill_bots, tries=tries, best=best, confirm=confirm,
        save=setup.out if save is None else save, as_run=Run,
    )  # fmt: skip
    return cast("Design", carry_out(job, setup))
