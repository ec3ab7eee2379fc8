"""What is hidden in a game of Jackpot: its odds, and dealing it anew."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from skipbo_sim.engine.chance import Chance, Odds
from skipbo_sim.engine.events import Event
from skipbo_sim.engine.streams import below
from skipbo_sim.games.jackpot.deck import add_to_hand, count_unseen, strike_out
from skipbo_sim.games.jackpot.events import DOOR_PAID
from skipbo_sim.games.jackpot.rules import MAX_DOORS, PILES, PURPLE_WORTH
from skipbo_sim.games.jackpot.state import TOP_PAYOUT, RawState, Slot, Table
from skipbo_sim.games.jackpot.unit import doors_opened, let_fall, shut_for, worth
from skipbo_sim.games.shared.deck import card_odds
from skipbo_sim.games.shared.imagine import card_imaginer
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record

_imagine_cards = card_imaginer(
    count_unseen=count_unseen, strike_out=strike_out, add_to_hand=add_to_hand
)


@compiled
def _add_chips_to(odds: Odds, most: int, chips: int, each_worth: int, chance: float) -> int:
    """Each of the chips is behind the door with that chance. Returns the most that it can pay."""
    for _ in range(chips if chance else 0):
        for payout in range(min(most, TOP_PAYOUT - 1), -1, -1):
            with_it = odds.weights[payout] * chance
            odds.weights[payout] -= with_it
            odds.weights[min(payout + each_worth, TOP_PAYOUT)] += with_it
        most += each_worth
    return most


@inlined
def payout_odds(slot: Slot, of_older: float, of_newer: float, odds: Odds) -> None:
    """Given the chance of each chip that the last opening left, and of each newer one."""
    older, odds.weights[0] = slot.left_behind, 1
    most = _add_chips_to(odds, int64(0), older.orange, 1, of_older)
    most = _add_chips_to(odds, most, older.purple, PURPLE_WORTH, of_older)
    most = _add_chips_to(odds, most, slot.holds.orange - older.orange, 1, of_newer)
    _add_chips_to(odds, most, slot.holds.purple - older.purple, PURPLE_WORTH, of_newer)


@inlined
def _door_odds(table: Table, pile: int, door: int, odds: Odds) -> None:
    """Chips that the last opening left are behind the other doors; newer ones may be behind any."""
    slot, doors, total, longest, shut = table.slots[pile], table.rules.doors, 0, 0, 0
    for other in range(doors):
        since = shut_for(slot, other)
        total, longest, shut = total + since, max(longest, since), shut + (since > 0)
    older, its_share = slot.left_behind, shut_for(slot, door) / max(total, 1)
    payout_odds(slot, its_share, 1 / doors, odds)
    # Among doors that were opened at different times, earlier payouts tell more than that.
    odds.are_rough = its_share > 0 and worth(older) > 0 and total != shut * longest


@compiled
def tell_odds(state: RawState, chance: Chance, odds: Odds) -> None:
    if chance.kind == DOOR_PAID:
        _door_odds(state.table, chance.place // MAX_DOORS, chance.place % MAX_DOORS, odds)
    else:
        card_odds(state, chance, odds)


@compiled
def _older_chip_door(state: RawState, pile: int) -> int:
    """A door for a chip that the last opening left behind.

    If one door stayed shut, it is that one. With more, a door is taken to be as likely as the
    worth that has entered since it was opened, which is close to the true odds but not exact.
    """
    slot, chosen, total = state.table.slots[pile], 0, 0
    for door in range(state.table.rules.doors):
        weight = shut_for(slot, door)
        total += weight
        if weight and below(state.chance_stream, total) < weight:
            chosen = door
    return chosen


@compiled
def imagine(state: RawState, kept: int, events: Any) -> None:
    _imagine_cards(state, kept, events)
    for pile in range(PILES):
        for door in range(MAX_DOORS):
            clear_record(state.behind_doors[pile, door])
        slot = state.table.slots[pile]
        older = slot.left_behind
        for _ in range(older.orange):
            state.behind_doors[pile, _older_chip_door(state, pile)].orange += 1
        for _ in range(older.purple):
            state.behind_doors[pile, _older_chip_door(state, pile)].purple += 1
        let_fall(state, pile, slot.holds.orange - older.orange, slot.holds.purple - older.purple)


def imagining_gaps(table: Table, events: Sequence[Event]) -> list[str]:
    """One opening of a slot is dealt with exactly, and so are any that leave one door shut."""
    openings = Counter(event.place for event in events if event.kind == DOOR_PAID)
    at_once = doors_opened(table)
    is_rough = table.rules.doors > at_once + 1 and any(n > at_once for n in openings.values())
    return ["some of what the doors' earlier payouts say about the chips behind them"] * is_rough
