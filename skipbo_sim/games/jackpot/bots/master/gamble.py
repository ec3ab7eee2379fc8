"""A door that wins the game if it pays enough. Its average payout would say all or nothing."""

from skipbo_sim.engine.chance import Odds
from skipbo_sim.games.jackpot.bots.doors import all_shut_for
from skipbo_sim.games.jackpot.bots.routes import NO_WAY, fill_gaps, steps_held, way_between
from skipbo_sim.games.jackpot.cards import WILD, number_of
from skipbo_sim.games.jackpot.hidden import payout_odds
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import TOP_PAYOUT, Hand, Table
from skipbo_sim.games.jackpot.unit import doors_opened, shut_for, worth
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, scratch

_SLIM = 0.02  # A smaller chance isn't worth giving up the rest of the plan for.


@inlined
def _chips_lacking(table: Table, hand: Hand) -> float:
    """For the cheapest way to the stock card, or NO_WAY."""
    player, held, wilds = table.seats[table.seat], steps_held(hand), int64(hand.copies[WILD])
    target, least = number_of(player.stock_top), NO_WAY if player.stock_top != WILD else 0.0
    player.chips.orange += TOP_PAYOUT
    for pile in range(PILES if target < WILD else 0):
        way = way_between(need_of(table, pile), target)
        least = min(least, fill_gaps(table, way, way & ~held, wilds, 0.0, True)[0])
    player.chips.orange -= TOP_PAYOUT
    return least - worth(player.chips)


@compiled
def gamble_on(table: Table, hand: Hand, pile: int, door: int) -> tuple[float, int]:
    """The chance that it pays for the last stock card, or 0, and about what it pays otherwise."""
    lacking, slot, odds, total = _chips_lacking(table, hand), table.slots[pile], scratch(Odds), 0
    if not 0 < lacking <= min(worth(slot.holds), TOP_PAYOUT):
        return 0.0, 0
    for other in range(table.rules.doors):
        total += shut_for(slot, other)
    clear_record(odds)
    older = all_shut_for(table, slot, door) / max(total, 1)
    payout_odds(slot, older, doors_opened(table) / table.rules.doors, odds)
    fails, paid = 1e-9, 0.0
    for payout in range(int(lacking)):
        fails, paid = fails + odds.weights[payout], paid + payout * odds.weights[payout]
    return (1 - fails) * (1 - fails > _SLIM), int(paid / fails + 0.5)
