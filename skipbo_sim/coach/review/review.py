"""A game looked back on: the chance of winning, the costliest decisions, and luck against play."""

from dataclasses import dataclass
from os import PathLike
from typing import Any

from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.rating.scale import level_in, scale_file
from skipbo_sim.coach.review import tables
from skipbo_sim.coach.review.account import account_of
from skipbo_sim.coach.review.mistakes import Mistake, mistakes_of
from skipbo_sim.coach.review.verdict import Subject, verdict
from skipbo_sim.coach.saved import SavedGame, of_run, read_saved_file
from skipbo_sim.coach.users_rules import check_same_rules, given_rules
from skipbo_sim.engine.game import Game
from skipbo_sim.findings.collection import Findings
from skipbo_sim.findings.finding import Finding
from skipbo_sim.house.reading import HouseRules
from skipbo_sim.runs.stored import StoredRun, stored_run_of
from skipbo_sim.scorekeeping.scorekeepers import Scorekeeper, scorekeeper_for, stored_scorekeeper
from skipbo_sim.support.errors import InputError, known_name, shown
from skipbo_sim.support.files import user_path
from skipbo_sim.support.messages import say
from skipbo_sim.support.options import whole_number


@dataclass(frozen=True, repr=False, eq=False)
class Review(Findings):
    """For one seat: start + luck + play + others_play + unexplained = result."""

    seat: int
    verdict: str  # In a player's words.
    level: int | None  # Of master, that the seat played like. None after too few decisions.
    chances: tuple[float, ...]  # Of winning: after the deal, and after each move.
    mistakes: tuple[Mistake, ...]  # All that cost something, the costliest first.
    start: float  # The chance before the deal.
    luck: float  # As `run.players` has it.
    play: float  # Minus all that the seat's decisions cost.
    others_play: float
    unexplained: float
    result: float  # 1 or 0, or the last chance if the game is still going on.
    peeked: bool
    _findings: dict[str, Finding]

    @property
    def tables(self) -> list[str]:
        return list(self._findings)

    def _finding(self, name: str) -> Finding:
        return self._findings[known_name("table", name, self._findings)]

    @property
    def _headlines(self) -> list[Finding]:
        whole = tables.in_whole_percents
        return [whole(self.finding("luck")), self.finding("mistakes"), whole(self.finding())]

    def __repr__(self) -> str:
        luck, mistakes, chances = self._headlines
        return "\n\n\n".join([str(luck), tables.as_paragraphs(mistakes), str(chances)])


def scorekeeper_of(game: Game, judge: Judge) -> Scorekeeper:
    """A trained judge's own, or else the shipped one."""
    found = scorekeeper_for(game, [judge.folder] if judge.folder else [])
    if found is None:
        raise InputError(f"{game.title} has no scorekeeper, which a review needs for the luck.")
    return found


def review_of(
    saved: SavedGame, seat: int | None = None, judge: object = "master",
    scorekeeper: Scorekeeper | None = None,
) -> Review:  # fmt: skip
    """By default for the person's seat, or else seat 1. Its chances reflect everybody's hands."""
    seat = whole_number("seat", (saved.seat or 1) if seat is None else seat, 1, len(saved.names))
    states = list(saved.states().without_history())
    asked = Judge(states[0].view(seat), judge)
    account = account_of(saved, states, asked, scorekeeper or scorekeeper_of(saved.game, asked))
    who = Subject(saved, seat, states[-1])
    has_levels = scale_file(saved.game).is_file()  # A game that was added may have none.
    parts, level = account.parts(seat), level_in(saved, seat) if has_levels else None
    mistakes = mistakes_of(saved, states, account.decisions, seat, asked)
    likeliest = level.value if level else None
    words = verdict(who, parts, mistakes, likeliest)
    return Review(
        seat=seat,
        verdict=words,
        level=likeliest,
        chances=tuple(account.chances[:, seat - 1].tolist()),
        mistakes=mistakes,
        **parts._asdict(),
        peeked=saved.peeked,
        _findings=tables.findings(who, states, account, asked.name, mistakes, words, level),
    )


def _runs_scorekeeper(run: StoredRun) -> Scorekeeper | None:
    """So that the review's luck is that in the run's own rows."""
    if run.plan.scorekeeper is None:
        return None
    try:
        return stored_scorekeeper(run.plan.game, run.plan.scorekeeper)
    except InputError:
        say("This run's scorekeeper is not at hand, so the review's luck differs from the run's.")
        return None


def _saved_game(
    source: Any, game: int | None, house_rules: HouseRules | None
) -> tuple[SavedGame, Scorekeeper | None]:
    is_path = isinstance(source, str | PathLike)
    is_run = isinstance(getattr(source, "_stored", None), StoredRun)
    if is_run or (is_path and user_path(source).is_dir()):
        if game is None:
            raise InputError("Say which game of the run, counted from 0, as in: review DIR 0")
        run = stored_run_of(source)
        return of_run(run, game, house_rules), _runs_scorekeeper(run)
    if not is_path:
        raise InputError(f"A review is of a saved game's file or of a run, not {shown(source)}.")
    saved = read_saved_file(user_path(source), house_rules)
    if game is not None:
        raise InputError("A game's number goes with a run's folder only. Leave it out.")
    check_same_rules(saved.game.house_rules, house_rules)
    return saved, None


def review(
    source: Any,
    game: int | None = None,
    *,
    seat: int | None = None,
    judge: Any = "master",
    house_rules: Any = None,
) -> Review:
    """One player's chance of winning over time, costliest decisions, and luck against play.

    `source` is a file that `skipbo-sim play` saved, or a run or its folder with the number of a
    `game`. `seat` is by default the person's, or else 1. `judge` is "master" or a trained folder.
    A saved game that was played by `house_rules` needs them again.
    """
    saved, scorekeeper = _saved_game(source, game, given_rules(house_rules))
    return review_of(saved, seat, judge, scorekeeper)
