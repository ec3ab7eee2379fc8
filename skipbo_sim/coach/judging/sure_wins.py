"""The lines that win in this turn, as master finds them."""

from typing import NamedTuple

from skipbo_sim.bots.network.sure_wins import ANY_MOVE, FoundWin, searching
from skipbo_sim.bots.network.weights import network_bot
from skipbo_sim.native.records import blank
from skipbo_sim.positions.move import Move, move_code
from skipbo_sim.positions.state import View


class WinningLine(NamedTuple):
    """It empties the side's stocks, or in Skip-Buno-10 the hand. That may win only a round."""

    moves: list[Move]  # Up to the first after which the rest depends on what comes to light.
    is_sure: bool  # Otherwise only a house rule or a lapse could stop it.


def winning_line(view: View, first: Move | None = None) -> WinningLine | None:
    """For the seat to move, and starting with that legal move if one is given."""
    game, found = view._game, blank(FoundWin)
    find, go_on = searching(network_bot(game).model.sure_wins)
    start = ANY_MOVE if first is None else move_code(game, first)
    if not (length := find.call(*view._records, start, found, go_on.address)):
        return None
    moves = [Move(game, code) for code in found["moves"][:length].tolist()]
    return WinningLine(moves, bool(found["is_sure"]))
