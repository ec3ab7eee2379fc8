"""What is counted in a game, and how it becomes the game's row and the run's tallies."""

import numpy as np

from skipbo_sim.core.engine import NOBODY
from skipbo_sim.core.jit import compiled, inlined
from skipbo_sim.core.records import Array, Record, layout
from skipbo_sim.games.skipbuno.rules import MAX_ROUNDS, MAX_SEATS

SHED = ("Uno pile", "Skip-Bo piles", "laying a phase", "adding to phases", "swaps")
ON_UNO, ON_SKIP_BO, IN_LAYING, IN_ADDING, IN_SWAPS = range(len(SHED))

DRAWN = ("draw pile", "Uno pile", "Skip-Bo piles", "phases", "swaps", "Draw 2", "penalties")
OFF_DRAW_PILE, OFF_UNO, OFF_SKIP_BO, OFF_PHASES, BY_SWAP, BY_DRAW_TWO, BY_PENALTY = range(
    len(DRAWN)
)

EVENTS = (
    *("run split", "turn lost", "direction reversed", "pile dead", "draw pile remade", "pass"),
    *("Uno forgotten", "hesitation", "suggestion"),
)
SPLIT, TURN_LOST, REVERSED, PILE_DEAD, REMADE, PASSED, FORGOT_UNO, HESITATED, SUGGESTED = range(
    len(EVENTS)
)

TALLY_LABELS = {"cards_shed": SHED, "cards_drawn": DRAWN, "events": EVENTS}
LONGEST_ROUND = 250  # Longer rounds are tallied with these.

_ROUND = layout(
    turns=np.int32,
    points=np.int32,
    turns_to_lay=np.int32,  # Summed over those who laid, each counting their own turns.
    dealt=np.int8,  # Opening hands that held the phase.
    laid=np.int8,
    laid_at_once=np.int8,  # In the player's first turn.
    starter=np.int8,
    winner=np.int8,
    winner_laid=np.bool_,
    cut_short=np.bool_,  # Somebody never had a turn.
)
# Kept in the state until the end, since a lapse can come before the first move.
LOG = layout(
    shed=(np.int32, len(SHED)),
    drawn=(np.int32, len(DRAWN)),
    events=(np.int32, len(EVENTS)),
    rounds=(_ROUND, MAX_ROUNDS),
)

_PER_SEAT = (np.int32, MAX_SEATS)
ROW = layout(
    rounds=np.int32,
    capped_rounds=np.int32,
    first_turn_rounds=np.int32,  # Won in their very first turn.
    short_rounds=np.int32,  # Over before everybody had a turn.
    starter_rounds=np.int32,  # Won by their starter.
    phase_rounds=np.int32,  # Won with the phase down.
    shed_on_uno=np.int32,
    shed_on_skipbo=np.int32,
    shed_in_phases=np.int32,
    score=_PER_SEAT,
    rounds_won=_PER_SEAT,
    rounds_started=_PER_SEAT,
    phases_laid=_PER_SEAT,
    penalty_cards=_PER_SEAT,
    hesitations=_PER_SEAT,
)

_PER_PHASE = (np.int64, MAX_ROUNDS)
TALLIES = layout(
    phase_rounds=_PER_PHASE,
    phase_dealt=_PER_PHASE,
    phase_laid=_PER_PHASE,
    phase_laid_at_once=_PER_PHASE,
    phase_turns_to_lay=_PER_PHASE,
    phase_winner_laid=_PER_PHASE,
    round_turns=_PER_PHASE,
    round_points=_PER_PHASE,
    round_first_turn=_PER_PHASE,
    round_short=_PER_PHASE,
    round_capped=_PER_PHASE,
    round_lengths=(np.int64, LONGEST_ROUND + 1),  # Rounds that somebody won, by their turns.
    rounds_by_distance=(np.int64, MAX_SEATS),  # By how far clockwise the winner sat from the start.
    cards_shed=(np.int64, len(SHED)),
    cards_drawn=(np.int64, len(DRAWN)),
    events=(np.int64, len(EVENTS)),
)


@inlined
def _add(totals: Array, counts: Array) -> None:
    for place in range(len(counts)):
        totals[place] += counts[place]


@inlined
def _count_round(state: Record, phase: int, tallies: Record) -> None:
    played, row, players = state.log.rounds[phase], state.row, np.int64(state.table.players)
    capped = played.winner == NOBODY
    first_turn = played.turns == 1 and not capped
    row.rounds += 1
    row.capped_rounds += capped
    row.first_turn_rounds += first_turn
    row.short_rounds += played.cut_short
    row.starter_rounds += played.winner == played.starter
    row.phase_rounds += played.winner_laid
    row.rounds_started[played.starter] += 1

    tallies.phase_rounds[phase] += 1
    tallies.phase_dealt[phase] += played.dealt
    tallies.phase_laid[phase] += played.laid
    tallies.phase_laid_at_once[phase] += played.laid_at_once
    tallies.phase_turns_to_lay[phase] += played.turns_to_lay
    tallies.phase_winner_laid[phase] += played.winner_laid
    tallies.round_turns[phase] += played.turns
    tallies.round_points[phase] += played.points
    tallies.round_first_turn[phase] += first_turn
    tallies.round_short[phase] += played.cut_short
    tallies.round_capped[phase] += capped
    if not capped:
        distance = played.winner - played.starter
        tallies.rounds_by_distance[distance + players * (distance < 0)] += 1
        tallies.round_lengths[min(played.turns, LONGEST_ROUND)] += 1


@compiled
def finish(state: Record, tallies: Record) -> None:
    table, row, log = state.table, state.row, state.log
    for phase in range(table.round):
        _count_round(state, phase, tallies)
    for seat in range(table.players):
        row.score[seat] = table.seats[seat].score
        row.rounds_won[seat] = table.seats[seat].rounds_won
    row.shed_on_uno = log.shed[ON_UNO]
    row.shed_on_skipbo = log.shed[ON_SKIP_BO]
    row.shed_in_phases = log.shed[IN_LAYING] + log.shed[IN_ADDING] + log.shed[IN_SWAPS]
    _add(tallies.cards_shed, log.shed)
    _add(tallies.cards_drawn, log.drawn)
    _add(tallies.events, log.events)
