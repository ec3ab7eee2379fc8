"""What a game provides for the coach, as TUTOR in its folder of coach/, and moves in its words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from skipbo_sim.coach.tutoring.reasons import Facts
from skipbo_sim.engine.events import Event
from skipbo_sim.engine.game import Game
from skipbo_sim.native.records import unpack
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import capital

_LONG = 110  # Letters, in the words for a turn.


@dataclass(frozen=True)
class Line:
    """The moves of one player, up to the end of the turn or the next hidden card."""

    moves: Sequence[Move]
    # Before each move, and after the last. What has come up by chance in them is made up.
    views: Sequence[View]
    kinds: frozenset[int]  # Of the events that the last move brought about.
    wins: bool  # The game, or in a game of rounds the round.
    has_luck: bool = False  # Whether one of the game's `surprises` came up in it.
    is_sure: bool = False  # Whether it wins the game, whatever is hidden.
    loses: bool = False  # Whether it goes out of a round although that is sure to lose the game.
    # Set if the rest depends on other luck than a card, such as a door. It gives the `endings`.
    sample: Callable[[], Sequence["Line"]] | None = None

    @property
    def endings(self) -> Sequence["Line"]:
        """The whole line, for a sample of the luck that cut it short."""
        return self.sample() if self.sample else ()

    def steps(self) -> list[tuple[View, Move]]:
        return list(zip(self.views, self.moves, strict=False))


@dataclass(frozen=True)
class Tutor:
    depth: int  # How many moves the judge looks ahead, unless the user names a depth.
    phrase: Callable[[View, Move], str]  # In lower case.
    card: Callable[[int], str]  # The words for an event's card.
    facts: Callable[[Line], Facts]
    # (an unpacked table, a move): plain data, which is equal for moves that come to the same.
    effect: Callable[[Any, int], object]
    # (line): the same for whole lines from one position, in whatever order their moves come.
    outcome: Callable[[Line], object]
    # (a long line): all its moves but the first, in a few words.
    gist: Callable[[Line], str]
    # A review plays on from a move for at least so many turns, counting every player's.
    turns_played_on: int = 1
    moves_played_on: int = 70_000  # In all its playouts, in a usual game: about a second's worth.
    # (line): its moves in fewer phrases than one for each.
    summary: Callable[[Line], list[str]] | None = None
    # The game's own kinds of event that show something hidden, with words that follow a name.
    surprises: Mapping[int, Callable[[Event], str]] = field(default_factory=dict)
    # (the line so far, a next move): whether that move can't be planned, since it hangs on luck.
    hangs_on_luck: Callable[[Line, Move], bool] = lambda line, move: False
    # (a state's record): switch off the luck that could cut a turn short.
    steady: Callable[[Array], None] = lambda state: None


def tutor_of(game: Game) -> Tutor:
    return game.part("", "coach", "skipbo_sim.coach").TUTOR


def effects_in(view: View) -> dict[Move, str]:
    """By legal move. Equal for moves that differ only in which of alike piles or doors they use."""
    effect, table = tutor_of(view._game).effect, unpack(view._game.engine.table, view._table)
    return {move: repr(effect(table, move._code)) for move in view.legal_moves()}


@dataclass(frozen=True)
class Step:
    move: Move
    words: str


def phrase(view: View, move: Move) -> str:
    """As a person would say it, with no full stop. `view` is any seat's, just before the move."""
    return capital(tutor_of(view._game).phrase(view, move))


def steps_in(line: Line) -> tuple[Step, ...]:
    return tuple(Step(move, phrase(view, move)) for view, move in line.steps())


def in_full(line: Line) -> str:
    summary = tutor_of(line.views[0]._game).summary
    phrases = summary(line) if summary else [step.words for step in steps_in(line)]
    return " ".join(f"{capital(words)}." for words in phrases)


def sentences_for(line: Line) -> str:
    """A long turn is told by its first move and the gist of the rest."""
    whole = in_full(line)
    if len(whole) <= _LONG or len(line.moves) <= 2:
        return whole
    gist = tutor_of(line.views[0]._game).gist(line)
    return min(whole, f"{phrase(*line.steps()[0])}. Then {gist}.", key=len)


def chance_words(chance: float, decimals: int = 0) -> str:
    """As in "72%". Nothing is rounded to 100%, which is kept for a sure win, or to 0%."""
    least = 10**-decimals
    if chance == 1:
        return "100%"
    if not least <= (percent := round(100 * chance, decimals)) < 100:
        return f"<{least:g}%" if percent < least else f">{100 - least:g}%"
    return f"{percent:.{decimals}f}%"
