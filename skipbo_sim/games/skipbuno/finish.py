"""How a finished game becomes its row, and is added to the run's tallies."""

from skipbo_sim.engine.contract import NOBODY
from skipbo_sim.games.skipbuno.counts import (
    IN_ADDING,
    IN_LAYING,
    IN_SWAPS,
    LONGEST_ROUND,
    ON_SKIP_BO,
    ON_UNO,
    Tallies,
)
from skipbo_sim.games.skipbuno.state import RawState
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.records import ArrayOf


@inlined
def _add(totals: ArrayOf[int], counts: ArrayOf[int]) -> None:
    for place in range(len(counts)):
        totals[place] += counts[place]


@inlined
def _count_round(state: RawState, phase: int, tallies: Tallies) -> None:
    played, row, players = state.counts.rounds[phase], state.row, int64(state.table.players)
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
def finish(state: RawState, tallies: Tallies) -> None:
    table, row, counts = state.table, state.row, state.counts
    for phase in range(table.round):
        _count_round(state, phase, tallies)
    for seat in range(table.players):
        row.score[seat] = table.seats[seat].score
        row.rounds_won[seat] = table.seats[seat].rounds_won
    row.shed_on_uno = counts.shed[ON_UNO]
    row.shed_on_skipbo = counts.shed[ON_SKIP_BO]
    row.shed_in_phases = counts.shed[IN_LAYING] + counts.shed[IN_ADDING] + counts.shed[IN_SWAPS]
    _add(tallies.cards_shed, counts.shed)
    _add(tallies.cards_drawn, counts.drawn)
    _add(tallies.events, counts.events)
