"""What is counted in a game, what its row holds, and what a run tallies."""

from typing import Annotated, Any, TypeAlias

from skipbo_sim.games.skipbuno.events import TALLIED
from skipbo_sim.games.skipbuno.rules import MAX_ROUNDS, MAX_SEATS
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.records import ArrayOf, Int8, Int32, Record

SHED = ("Uno pile", "Skip-Bo piles", "laying a phase", "adding to phases", "swaps")
ON_UNO, ON_SKIP_BO, IN_LAYING, IN_ADDING, IN_SWAPS = range(len(SHED))

DRAWN = ("draw pile", "Uno pile", "Skip-Bo piles", "phases", "swaps", "Draw 2", "penalties")
OFF_DRAW_PILE, OFF_UNO, OFF_SKIP_BO, OFF_PHASES, BY_SWAP, BY_DRAW_TWO, BY_PENALTY = range(
    len(DRAWN)
)

TALLY_LABELS = {"cards_shed": SHED, "cards_drawn": DRAWN, "events": tuple(TALLIED.values())}
LONGEST_ROUND = 250  # Longer rounds are tallied with these.

_PerSeat: TypeAlias = Annotated[ArrayOf[Int32], MAX_SEATS]
_PerPhase: TypeAlias = Annotated[ArrayOf[int], MAX_ROUNDS]


class Round(Record):
    turns: Int32
    points: Int32
    turns_to_lay: Int32  # Summed over those who laid, each counting their own turns.
    dealt: Int8  # Opening hands that held the phase.
    laid: Int8
    laid_at_once: Int8  # In the player's first turn.
    starter: Int8
    winner: Int8
    winner_laid: bool
    cut_short: bool  # Somebody never had a turn.


class Counts(Record):
    """Kept in the state until the end, since a lapse can come before the first move."""

    shed: Annotated[ArrayOf[Int32], len(SHED)]
    drawn: Annotated[ArrayOf[Int32], len(DRAWN)]
    events: Annotated[ArrayOf[Int32], len(TALLIED)]
    rounds: Annotated[ArrayOf[Round], MAX_ROUNDS]


class Row(Record):
    rounds: Int32
    capped_rounds: Int32
    first_turn_rounds: Int32  # Won in their very first turn.
    short_rounds: Int32  # Over before everybody had a turn.
    starter_rounds: Int32  # Won by their starter.
    phase_rounds: Int32  # Won with the phase down.
    shed_on_uno: Int32
    shed_on_skipbo: Int32
    shed_in_phases: Int32
    score: _PerSeat
    rounds_won: _PerSeat
    rounds_started: _PerSeat
    phases_laid: _PerSeat
    penalty_cards: _PerSeat
    hesitations: _PerSeat


class Tallies(Record):
    phase_rounds: _PerPhase
    phase_dealt: _PerPhase
    phase_laid: _PerPhase
    phase_laid_at_once: _PerPhase
    phase_turns_to_lay: _PerPhase
    phase_winner_laid: _PerPhase
    round_turns: _PerPhase
    round_points: _PerPhase
    round_first_turn: _PerPhase
    round_short: _PerPhase
    round_capped: _PerPhase
    round_lengths: Annotated[ArrayOf[int], LONGEST_ROUND + 1]  # Rounds won, by their turns.
    # By how far clockwise the winner sat from the starter.
    rounds_by_distance: Annotated[ArrayOf[int], MAX_SEATS]
    cards_shed: Annotated[ArrayOf[int], len(SHED)]
    cards_drawn: Annotated[ArrayOf[int], len(DRAWN)]
    events: Annotated[ArrayOf[int], len(TALLIED)]


def _count_shed(state: Any, how: int) -> None:
    state.counts.shed[how] += 1


def _count_drawn(state: Any, how: int, cards: int) -> None:
    state.counts.drawn[how] += cards


def _count_phase(state: Any) -> None:
    table = state.table
    this_round, turns = state.counts.rounds[table.round - 1], table.seats[table.seat].turns
    this_round.laid += 1
    this_round.laid_at_once += turns == 1
    this_round.turns_to_lay += turns
    state.row.phases_laid[table.seat] += 1


# A bot that looks ahead counts nothing.
count_shed = only_if_it_has("counts", _count_shed)
count_drawn = only_if_it_has("counts", _count_drawn)
count_phase = only_if_it_has("counts", _count_phase)
