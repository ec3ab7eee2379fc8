"""The bot that follows the classic strategy guide, and nothing else. Each switch is one rule."""

from typing import Annotated

from skipbo_sim.bots.people import FULL_SIGHT, Sight, foresees, has_a_wild_to_spare, notices, people
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import next_seat
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import SettingsRecord, option, options_of
from skipbo_sim.games.classic.bots.distance import as_bytes, nearest_pile, way_to
from skipbo_sim.games.classic.bots.targets import (
    has_wild_stock_card,
    side_discard_tops,
    stock_numbers,
    stock_play,
    target_of,
)
from skipbo_sim.games.classic.cards import NO_CARD, TOP_NUMBER, WILD, cards_in, without_oldest
from skipbo_sim.games.classic.moves import FROM_HAND, NO_MOVE, PARTNERS, PASS, discard, play
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Discarded, Hand, Table
from skipbo_sim.games.shared.reach import FAR, number_after, steps_to
from skipbo_sim.games.shared.ways import numbers_on_the_way
from skipbo_sim.native.bits import has, how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, read_as, scratch
from skipbo_sim.native.records import ArrayOf, Record


class _Guide(SettingsRecord):
    find_a_way = option(True, "Look for a way to the stock card before any other play")
    dig = option(True, "Count the cards under the top of a discard pile too")
    keep_wilds = option(True, "Keep wilds until they are needed")
    hand_first = option(True, "Play from the hand before the discard piles")
    block = option(True, "Build a pile past the next player's number")
    no_gifts = option(True, "Of 2 or 3 players: bring no pile close to the next one's number")
    clear_the_hand = option(True, "Play the other hand cards that fit, to draw more")
    go_for_five = option(True, "Play out the whole hand when one wild at most will do it")
    tidy_piles = option(True, "Discard on an equal card, else an empty pile, else a higher card")
    guard_the_way = option(True, "Don't discard or cover a card that leads to the stock card")


_FEW_PLAYERS = 3  # With more, holding cards back from one rival helps the others as much.


class _InTheHead(Record):
    """The cards as they would lie after some plays, the first of those, and the wilds used."""

    needs: Annotated[ArrayOf[int], PILES]
    queue: int
    discards: Annotated[ArrayOf[Discarded], 2 * DISCARD_PILES]  # The partner's come second.
    first: int
    wilds: int


@compiled
def _start_over(head: _InTheHead, table: Table, hand: Hand) -> None:
    for pile in range(PILES):
        head.needs[pile] = table.needs[pile]
    for source in range(DISCARD_PILES):
        copy_record(head.discards[source], table.seats[table.seat].discards[source])
    for source in range(DISCARD_PILES * table.rules.partners):
        partner = table.seats[partner_of(table, table.seat)]
        copy_record(head.discards[DISCARD_PILES + source], partner.discards[source])
    head.queue, head.first, head.wilds = hand.queue, NO_MOVE, 0


@compiled
def _put(head: _InTheHead, card: int, pile: int, table: Table, guide: _Guide) -> bool:
    """Play the card from the hand or a discard pile, if it is there."""
    source, piles, whose = 0, DISCARD_PILES * (1 + table.rules.partners), 0
    while source < piles and head.discards[source].card != card:
        source += 1
    if has(cards_in(head.queue), card) and (guide.hand_first or source == piles):
        source, head.queue = FROM_HAND, without_oldest(head.queue, card)
    elif source < piles:
        copy_record(head.discards[source], table.covered[head.discards[source].under])
        head.discards[source].card *= guide.dig
        source, whose = source % DISCARD_PILES, PARTNERS * (source >= DISCARD_PILES)
    else:
        return False
    head.first = head.first or play(card, source, pile) | whose
    head.needs[pile], head.wilds = number_after(head.needs[pile]), head.wilds + (card == WILD)
    return True


@compiled
def _build(head: _InTheHead, pile: int, steps: int, table: Table, guide: _Guide) -> bool:
    """Count up one pile, with a wild for each number that is missing."""
    for _ in range(steps):
        has_number = _put(head, head.needs[pile], pile, table, guide)
        if not (has_number or _put(head, int64(WILD), pile, table, guide)):
            return False
    return True


@compiled
def _unseen_cards_needed(table: Table, need: int) -> int:
    """By the next player, from a pile to their stock card, beside the tops of their discards."""
    theirs = target_of(table, next_seat(table))
    if theirs == WILD:
        return FAR
    return how_many(numbers_on_the_way(need, theirs) & ~side_discard_tops(table, next_seat(table)))


@compiled
def _place_wild_stock_card(table: Table, guide: _Guide) -> int:
    """As the next player's number if a pile needs that, or else as far from it as can be."""
    best, farthest, theirs = 0, -1, target_of(table, next_seat(table))
    for pile in range(PILES * guide.block):
        steps = steps_to(number_after(table.needs[pile]), theirs)
        if steps > farthest:
            best, farthest = pile, steps
    return stock_play(table, WILD, best)


@compiled
def _way_to_stock_card(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    """With the fewest wilds, and then the fewest cards."""
    head, (first, second) = scratch(_InTheHead), stock_numbers(table, table.seat)
    best, least = NO_MOVE, FAR * FAR
    for way in range(PILES * (1 + (first != second))):
        pile, top = way % PILES, first if way < PILES else second
        steps = steps_to(table.needs[pile], top)
        _start_over(head, table, hand)
        is_way = (steps <= 1 or guide.find_a_way) and _build(head, pile, steps, table, guide)
        is_way &= not steps or (notices(sight, pile) and foresees(sight, steps + 1, head.wilds))
        if is_way and FAR * head.wilds + steps < least:
            best, least = head.first or stock_play(table, top, pile), FAR * head.wilds + steps
    return best


@compiled
def _play_out_the_hand(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    """Go through the hand card by card. A discard or a wild goes where a held card can follow."""
    head = scratch(_InTheHead)
    _start_over(head, table, hand)
    while cards_in(head.queue) & ~(1 << WILD):
        held, moved = cards_in(head.queue) & ~(1 << WILD), False
        for pile in range(PILES):
            if not moved and has(held, head.needs[pile]):
                moved = _put(head, head.needs[pile], pile, table, guide)
        for pile in range(PILES):
            if not moved and has(held, number_after(head.needs[pile])):
                moved = _build(head, pile, int64(1), table, guide)
        if not moved:
            return NO_MOVE
    while head.queue:
        nearest = nearest_pile(table.needs, target_of(table, table.seat))
        _put(head, int64(WILD), nearest, table, guide)
    is_seen = foresees(sight, int64(table.seats[table.seat].hand_size), head.wilds)
    return head.first if is_seen and head.wilds <= 1 else NO_MOVE


@compiled
def _block(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    """With number cards on any pile. On a pile that is close, also with one wild."""
    head, theirs = scratch(_InTheHead), target_of(table, next_seat(table))
    for pile in range(PILES * (theirs != WILD)):
        need = int64(table.needs[pile])
        _start_over(head, table, hand)
        passes = _build(head, pile, steps_to(need, theirs) + 1, table, guide)
        passes &= notices(sight, pile) and foresees(sight, steps_to(need, theirs) + 1, head.wilds)
        if passes and head.wilds <= (_unseen_cards_needed(table, need) <= 1):
            return head.first
    return NO_MOVE


@compiled
def _spare_card(table: Table, hand: Hand, guide: _Guide, sight: Sight, is_stalled: bool) -> int:
    """A hand card that fits, or a discard that one can follow. In a stall, any number card."""
    head, held = scratch(_InTheHead), cards_in(hand.queue)
    is_wary = guide.no_gifts and table.sides <= _FEW_PLAYERS
    for pile in range(PILES):
        need = int64(table.needs[pile])
        is_gift = is_wary and _unseen_cards_needed(table, number_after(need)) <= 1
        is_of_use = notices(sight, pile) and (has(held, need) or has(held, number_after(need)))
        if is_stalled or (is_of_use and not is_gift):
            _start_over(head, table, hand)
            if _put(head, need, pile, table, guide):
                return head.first
    return NO_MOVE


@inlined
def _wilds_in(hand: Hand) -> int:
    queue, wilds = hand.queue, 0
    while has(cards_in(queue), WILD):
        queue, wilds = without_oldest(queue, WILD), wilds + 1
    return wilds


@inlined
def _tidiness(top: int, card: int) -> int:
    if top in (card, NO_CARD):
        return 400 if top == card else 200
    return 50 * (top > card) - 3 * abs(top - card)


@compiled
def _discard(table: Table, hand: Hand, guide: _Guide) -> int:
    """Of the cards that have equally good places, a double, or else the highest."""
    player, held = table.seats[table.seat], cards_in(hand.queue)
    way = way_to(as_bytes(table.needs), target_of(table, table.seat)) * guide.guard_the_way
    best, most, cards = PASS, -1000, held & ~(1 << WILD)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        is_double = has(cards_in(without_oldest(hand.queue, card)), card)
        for pile in range(DISCARD_PILES):
            top = int64(player.discards[pile].card)
            points = card + (100 if is_double else -100 * has(way, card))
            points -= 100 * (has(way, top) and top != card)
            points += _tidiness(top, card) if guide.tidy_piles else 200 * (top == NO_CARD)
            if points > most:
                best, most = discard(card, pile), points
    return best


@compiled
def _next_move(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    top, held = target_of(table, table.seat), cards_in(hand.queue)
    if has_wild_stock_card(table):  # First the side's other stock card, so as not to pass it.
        pile = nearest_pile(table.needs, top)
        if table.needs[pile] == top:
            return stock_play(table, top, pile)
        return _place_wild_stock_card(table, guide)
    move, is_stalled = _way_to_stock_card(table, hand, guide, sight), table.idle_turns > 0
    if not move and guide.go_for_five:
        move = _play_out_the_hand(table, hand, guide, sight)
    if not move and guide.block:
        move = _block(table, hand, guide, sight)
    if not move and (guide.clear_the_hand or is_stalled):
        move = _spare_card(table, hand, guide, sight, is_stalled)
    is_spare = not guide.keep_wilds or has_a_wild_to_spare(sight, _wilds_in(hand))
    if not move and has(held, WILD) and (held == 1 << WILD or is_stalled or is_spare):
        move = play(WILD, FROM_HAND, nearest_pile(table.needs, top))
    return move or _discard(table, hand, guide)


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    return _next_move(table, hand, read_as(agent.bot.parameters, _Guide), FULL_SIGHT)


class _Person(_Guide):
    closes_piles = option(20, "With fewer cards to draw, it works to finish a pile", 0, 255)


@compiled
def _towards_a_full_pile(table: Table, hand: Hand, guide: _Guide) -> int:
    """Finish a pile if that can be done. Or else add what fits to the highest, which is nearest."""
    head, highest = scratch(_InTheHead), nearest_pile(table.needs, TOP_NUMBER)
    for pile in range(PILES):
        _start_over(head, table, hand)
        if _build(head, pile, TOP_NUMBER + 1 - table.needs[pile], table, guide):
            return head.first
    _start_over(head, table, hand)
    if not _put(head, int64(table.needs[highest]), highest, table, guide):
        is_last_chance = table.idle_turns > 0 or cards_in(hand.queue) == 1 << WILD
        if is_last_chance:
            _put(head, int64(WILD), highest, table, guide)
    return head.first


@inlined
def _choose_as_a_person(table: Table, hand: Hand, agent: Agent, sight: Sight) -> int:
    """Only a finished pile brings new cards, and people see to it before the game stalls."""
    guide = read_as(agent.bot.parameters, _Guide)
    few = read_as(agent.bot.parameters, _Person).closes_piles
    if table.draw_size + table.set_aside_size >= few or has_wild_stock_card(table):
        return _next_move(table, hand, guide, sight)
    return (
        _way_to_stock_card(table, hand, guide, sight)
        or _towards_a_full_pile(table, hand, guide)
        or _spare_card(table, hand, guide, sight, table.idle_turns > 0)
        or _discard(table, hand, guide)
    )


@inlined
def _count_piles(table: Table) -> int:
    return PILES


BOT = Bot(
    "pupil",
    "Follows the rules of thumb in the strategy guide, as a person could, and nothing else.",
    choose,
    options_of(_Guide),
)
PEOPLE = people(
    _Person,
    _choose_as_a_person,
    _count_piles,
    casual_lacks=("block", "no_gifts"),
    beginner_also_lacks=("dig", "go_for_five", "guard_the_way"),
)
