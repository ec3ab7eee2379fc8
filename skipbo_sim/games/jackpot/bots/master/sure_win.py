"""What the search for a sure win needs to know of Jackpot.

A door is taken to pay the least that it can, and a hand that is played out to stay empty. More of
either can only help: a new card that bars a buy can be played in its place.
"""

from typing import Any

from skipbo_sim.bots.network.sure_wins import FIRST, LATER, NEEDLESS, NEXT, Effort, SureWins
from skipbo_sim.bots.network.transpositions import mixed, mixed_bytes
from skipbo_sim.engine.contract import DRAWS, TURNS_UP, WINS
from skipbo_sim.engine.events import DREW, HAND_PLAYED_OUT, TURNED_UP, emit
from skipbo_sim.games.jackpot.cards import (
    CARD_KINDS,
    JACKPOT,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    is_jackpot,
    number_of,
    numbers_among,
)
from skipbo_sim.games.jackpot.deck import copies_in_deck
from skipbo_sim.games.jackpot.engine import ENGINE
from skipbo_sim.games.jackpot.events import DOOR_PAID
from skipbo_sim.games.jackpot.legal import numbers_needed
from skipbo_sim.games.jackpot.moves import card_of, door_of, from_stock, is_play, pile_of
from skipbo_sim.games.jackpot.openings import ON_EVERY_PILE, need_of
from skipbo_sim.games.jackpot.payment import price_of
from skipbo_sim.games.jackpot.rules import PILES, PURPLE_WORTH
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import door_after, doors_opened, pay_out, shut_for, worth
from skipbo_sim.games.shared.ways import (
    WIDEST,
    Counts,
    count_steps,
    hardest_number,
    number_below,
    steps_between,
)
from skipbo_sim.native.bits import has, highest, int64, lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, scratch

_KINDS = 2 * TOP_NUMBER + 1


@inlined
def _unseen(table: Table, hand: Hand, card: int) -> int:
    copies = copies_in_deck(table.rules, card) - table.set_aside[card] - hand.copies[card]
    for pile in range(PILES):
        if card == WILD:
            for number in range(1, TOP_NUMBER + 1):
                copies -= table.piles[pile].cards[number] == WILD
        else:
            copies -= table.piles[pile].cards[number_of(card)] == card
    for seat in range(table.players):
        copies -= table.seats[seat].stock_top == card
    return copies


@inlined
def _nearest_need(table: Table, target: int) -> int:
    needed = numbers_needed(table)
    return highest(needed & (2 << target) - 1 or needed)


@inlined
def _way_to(table: Table, card: int) -> int:
    """The numbers that the nearest pile must take before that card. Every other pile must too."""
    target = number_of(card)
    need = _nearest_need(table, target)
    return ((1 << target) - (1 << need) + NUMBERS * (target < need)) * (card != WILD)


@inlined
def _fewest_wilds(gaps: int) -> int:
    """For a way with those numbers missing. Nobody buys a 12, or two numbers in a row."""
    wilds, gaps = int64(has(gaps, TOP_NUMBER)), gaps & ~(1 << TOP_NUMBER)
    while gaps & gaps >> 1:
        wilds, gaps = wilds + 1, gaps & -4 << lowest(gaps & gaps >> 1)
    return wilds


@inlined
def _needs(table: Table) -> int:
    needs = 0
    for pile in range(PILES):
        needs |= need_of(table, pile) << 8 * pile
    return needs


@inlined
def _most_to_spend(table: Table, jackpots: int) -> int:
    """What is paid is sure to come out again only once all of a slot's doors have opened."""
    chips, openings = worth(table.seats[table.seat].chips), jackpots * doors_opened(table)
    for pile in range(PILES if jackpots else 0):
        slot = table.slots[pile]
        chips += worth(slot.holds) if openings >= table.rules.doors else worth(slot.left_behind)
    return chips * (1 + openings // table.rules.doors)


@compiled
def _may_afford(table: Table, hand: Hand, wanted: Counts, ways: int, jackpots: int) -> bool:
    """Whether cards and chips could be enough for what is `wanted` on so many ways to hidden cards,
    and for the way to the top one. At most `jackpots` Jackpot cards are played on those ways.
    """
    top = table.seats[table.seat].stock_top
    wilds, gaps, cards, way = hand.copies[WILD] + (top == WILD), 0, ways + 1, _way_to(table, top)
    for number in range(1, TOP_NUMBER + 1):
        held = hand.copies[number] + hand.copies[number + JACKPOT] + (number_of(top) == number)
        times = max(wanted.of[number], way >> number & 1)
        cards += min(held, times)
        wanted.of[number] = max(0, times - held)
        gaps += wanted.of[number]
    buys = gaps - wilds
    if wilds < wanted.of[TOP_NUMBER] or buys > cards + wilds:  # A card must follow each buy.
        return False
    if buys <= 0 or table.house.key:  # House rules may set other prices.
        return True
    chips = _most_to_spend(table, jackpots)
    while buys > 0 and chips >= 0:
        cheapest, price = 0, 0
        for number in range(1, TOP_NUMBER):
            if wanted.of[number] and (not cheapest or price_of(table, number) < price):
                cheapest, price = number, price_of(table, number)
        chips -= price * min(buys, wanted.of[cheapest])
        buys, wanted.of[cheapest] = buys - wanted.of[cheapest], 0
    return chips >= 0


@inlined
def _has_wilds_for(table: Table, hand: Hand, number: int, times: int) -> bool:
    """To bring so many piles to that number, even if every card in sight served for each."""
    top, wilds = table.seats[table.seat].stock_top, int64(hand.copies[WILD])
    missing, piles = NUMBERS & ~numbers_among(hand.cards | 1 << top), table.openings
    for _ in range(min(times, PILES)):
        needed = (piles | piles >> 16 | piles >> 32 | piles >> 48) & NUMBERS
        need = highest(needed & (2 << number) - 1 or needed)
        wilds -= _fewest_wilds((1 << number) - (1 << need) + NUMBERS * (number < need) & missing)
        piles ^= 1 << lowest(piles & ON_EVERY_PILE << need)
    return wilds + (top == WILD) >= 0


@compiled
def _may_play_all(table: Table, hand: Hand) -> bool:
    """Whether it could cope if the next stock cards were all those of a few numbers in a row."""
    player, wanted, needs = table.seats[table.seat], scratch(Counts), _needs(table)
    top, hidden, jackpots = int64(player.stock_top), player.stock_size - 1, 0
    hardest = hardest_number(needs)
    times = min(hidden, _unseen(table, hand, hardest))
    if not _has_wilds_for(table, hand, hardest, times):  # This rules out most positions.
        return False
    for number in range(1, TOP_NUMBER + 1):
        jackpots += hand.copies[number + JACKPOT]
    for nth in range(TOP_NUMBER if hidden else 0):
        highest, turned, doors = number_below(hardest, int64(nth)), 0, jackpots + is_jackpot(top)
        for width in range(1, WIDEST + 1):
            number = number_below(highest, width - 1)
            turned = min(hidden, turned + _unseen(table, hand, number))
            twins = min(hidden - turned, _unseen(table, hand, number + JACKPOT))
            turned, doors = turned + twins, doors + twins
            ways = turned + (number_of(top) == highest)
            if width == 1 and turned and not _has_wilds_for(table, hand, highest, ways):
                return False
            count_steps(needs, highest, int64(width), ways, wanted)
            if not _may_afford(table, hand, wanted, ways, doors):
                return False
            if turned == hidden:
                break
    clear_record(wanted)
    return _may_afford(table, hand, wanted, int64(0), jackpots)


@inlined
def may_win(table: Table, hand: Hand, effort: Effort) -> bool:
    gaps = _way_to(table, int64(table.seats[table.seat].stock_top)) & ~numbers_among(hand.cards)
    return _fewest_wilds(gaps) <= hand.copies[WILD] and _may_play_all(table, hand)


@inlined
def rank(position: Any, move: int) -> int:
    table = position.table
    if not is_play(move) or position.only_on not in (0, 1 + pile_of(move)):
        return NEEDLESS
    if from_stock(move):
        return FIRST
    target, need = number_of(table.seats[table.seat].stock_top), need_of(table, pile_of(move))
    is_on_the_way = need == _nearest_need(table, target) and steps_between(need, target) > 0
    return NEXT if is_on_the_way else LATER


@inlined
def _surely_paid(table: Table, pile: int, door: int) -> int:
    """In chips' worth, or -1 if it is all that the slot holds."""
    slot, most_elsewhere = table.slots[pile], -1
    for nth in range(table.rules.doors):
        if nth >= doors_opened(table):
            most_elsewhere = max(most_elsewhere, shut_for(slot, door))
        door = door_after(table, door)
    return max(0, worth(slot.left_behind) - most_elsewhere) if most_elsewhere >= 0 else -1


@inlined
def _count_payouts(table: Table, move: int) -> int:
    if not is_jackpot(card_of(move)) or table.over:
        return 1
    holds = table.slots[pile_of(move)].holds
    return (holds.purple + 1) * (holds.orange + 1 if table.house.key else 1)


@inlined
def _pay(table: Table, move: int, nth: int) -> bool:
    """The least with each number of purple chips. Under house rules more may be worse."""
    pile, door, slot = pile_of(move), door_of(move), table.slots[pile_of(move)]
    more, purple = divmod(nth, slot.holds.purple + 1)
    least, among = _surely_paid(table, pile, door), slot.left_behind
    if least < 0:
        least, among = worth(slot.holds), slot.holds
    orange = max(0, least - PURPLE_WORTH * purple)
    if table.house.key:
        orange, among = orange + more, slot.holds
    elif PURPLE_WORTH * (purple - 1) >= least:
        return False
    if orange > among.orange or purple > among.purple:
        return False
    for _ in range(doors_opened(table)):
        pay_out(table, table.seat, pile, door, orange, purple)
        door, orange, purple = door_after(table, door), 0, 0
    return True


@inlined
def count_ways(position: Any, move: int, outcome: int) -> int:
    return _count_payouts(position.table, move) * (_KINDS if outcome == TURNS_UP else 1)


@inlined
def _turn_up(table: Table, hand: Hand, nth: int) -> bool:
    """The hardest numbers first. A Jackpot card is as good as its plain twin, and opens a door."""
    card = number_below(hardest_number(_needs(table)), nth % TOP_NUMBER)
    if nth == _KINDS - 1:
        card = WILD
    elif nth >= TOP_NUMBER:
        if _unseen(table, hand, card) > 0 and not table.house.key:
            return False
        card += JACKPOT
    is_possible = _unseen(table, hand, card) > 0
    table.seats[table.seat].stock_top = card
    return is_possible


@compiled
def go_way(position: Any, move: int, outcome: int, nth: int) -> bool:
    table = position.table
    # A card that only lengthens a pile may as well wait until the pile's next card is played.
    may_wait = table.rules.buy_held_number and not (from_stock(move) or is_jackpot(card_of(move)))
    position.only_on = (1 + pile_of(move)) * (position.is_in_order and may_wait)
    if outcome == TURNS_UP:
        nth, kind = divmod(nth, _KINDS)
        if not _turn_up(table, position.hand, kind):
            return False
        emit(position, TURNED_UP)
    if outcome == DRAWS:
        emit(position, HAND_PLAYED_OUT)
        emit(position, DREW)
    if not is_jackpot(card_of(move)):
        return True
    emit(position, DOOR_PAID)
    return table.over or _pay(table, move, nth)


@inlined
def key_of(table: Table, hand: Hand) -> int:
    player = table.seats[table.seat]
    word = (int64(player.chips.orange) << 16 | player.chips.purple) << 8 | player.stock_size
    key = mixed_bytes(mixed(mixed(1, table.openings), word << 8 | player.stock_top), hand.copies)
    is_last = player.stock_size == 1
    for pile in range(0 if is_last and not hand.cards >> JACKPOT else PILES):
        slot = table.slots[pile]
        for chips in (slot.holds, slot.left_behind):
            key = mixed(key, int64(chips.orange) << 16 | chips.purple)
        for door in range(table.rules.doors):
            key = mixed(key, slot.entered - slot.doors[door].entered_by_then)
    for card in range(0 if is_last else CARD_KINDS):
        key = mixed(key, min(_unseen(table, hand, int64(card)), player.stock_size))
    return key


@inlined
def prize_of(table: Table) -> int:
    return WINS


@inlined
def as_won(position: Any) -> None:
    position.outcome = WINS


SURE_WINS = SureWins(ENGINE, may_win, rank, count_ways, go_way, key_of, prize_of, as_won)
