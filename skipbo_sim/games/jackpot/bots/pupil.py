"""The bot that follows Jackpot's strategy guide, and nothing else. Each switch is one rule."""

from typing import Annotated

from skipbo_sim.bots.people import FULL_SIGHT, Sight, foresees, has_a_wild_to_spare, notices, people
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import SettingsRecord, option, options_of
from skipbo_sim.games.jackpot.bots.plans import copies_of, standing_still, stock_number
from skipbo_sim.games.jackpot.bots.routes import (
    NO_WAY,
    fill_gaps,
    first_step,
    hand_card_for,
    steps_held,
    way_between,
)
from skipbo_sim.games.jackpot.bots.tactics import by_any_door, play_number, play_wild
from skipbo_sim.games.jackpot.bots.threats import next_stock_number
from skipbo_sim.games.jackpot.cards import JACKPOT, TOP_NUMBER, WILD, is_jackpot, number_of
from skipbo_sim.games.jackpot.legal import numbers_needed
from skipbo_sim.games.jackpot.moves import (
    NO_MOVE,
    PASS,
    card_of,
    discard,
    hand_play,
    is_play,
    opening,
    pile_of,
    stock_play,
)
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import door_after, worth
from skipbo_sim.games.shared.reach import number_after, steps_from_a_pile, steps_to
from skipbo_sim.native.bits import how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import read_as, scratch
from skipbo_sim.native.records import ArrayOf, Record


class _Guide(SettingsRecord):
    find_a_way = option(True, "Look for a way to the stock card before any other play")
    buy = option(True, "Buy the numbers that such a way lacks")
    keep_wilds = option(True, "Keep wilds until they are needed")
    count_jackpots = option(True, "Of two ways, prefer one with a Jackpot card at a full slot")
    other_door = option(True, "Open the door that was not opened last")
    block = option(True, "Build a pile past the next player's number")
    no_gifts = option(True, "Of 2 or 3 players: bring no pile close to the next one's number")
    clear_the_hand = option(True, "Play the other cards that fit, to draw more")
    go_for_five = option(True, "Play out the whole hand when one wild at most will do it")
    discard_far = option(True, "Discard a double, or else the card farthest from the stock card")


_WILD_IN_CHIPS = 8.5  # So numbers up to 8 are bought, and higher ones take a wild.
_CLOSE = 2  # Cards between a pile and a stock card.
_CHIPS_FOR_A_BLOCK = 10
_FEW_PLAYERS = 3  # With more, holding cards back from one rival helps the others as much.


@inlined
def _nearest_pile(table: Table) -> int:
    best, top = 0, stock_number(table)
    for pile in range(1, PILES):
        if steps_to(need_of(table, pile), top) < steps_to(need_of(table, best), top):
            best = pile
    return best


@compiled
def _place_wild_stock_card(table: Table, guide: _Guide) -> int:
    """As the next player's number if a pile needs that, or else as far from it as can be."""
    best, farthest = 0, -1
    for pile in range(PILES * guide.block):
        steps = steps_to(number_after(need_of(table, pile)), next_stock_number(table))
        if steps > farthest:
            best, farthest = pile, steps
    return stock_play(WILD, best)


@compiled
def _way_to_stock_card(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    top, jackpots = table.seats[table.seat].stock_top, hand.cards >> JACKPOT
    best, least = NO_MOVE, NO_WAY
    for pile in range(PILES):
        way = way_between(need_of(table, pile), number_of(top))
        gaps, wilds = way & ~steps_held(hand), int64(hand.copies[WILD])
        is_seen = not way or (notices(sight, pile) and foresees(sight, how_many(way) + 1, wilds))
        if not is_seen or (how_many(way) > 1 and not guide.find_a_way):
            continue
        cost, bought = fill_gaps(table, way, gaps, wilds, _WILD_IN_CHIPS, guide.buy)
        if guide.count_jackpots and (is_jackpot(top) or way & (jackpots | jackpots << TOP_NUMBER)):
            cost -= worth(table.slots[pile].holds) / 2
        if cost < least:
            best, least = first_step(table, hand, pile, way, bought), cost
    return best


class _InTheHead(Record):
    needs: Annotated[ArrayOf[int], PILES]
    copies: Annotated[ArrayOf[int], TOP_NUMBER + 1]


@compiled
def _play_out_the_hand(table: Table, hand: Hand) -> int:
    """Go through the hand card by card. A wild goes where a held card can follow it."""
    head, wilds, first = scratch(_InTheHead), int64(hand.copies[WILD]), NO_MOVE
    if wilds > 1:
        return NO_MOVE
    for number in range(1, TOP_NUMBER + 1):
        head.copies[number] = copies_of(hand, number)
    for pile in range(PILES):
        head.needs[pile] = need_of(table, pile)
    for _ in range(table.seats[table.seat].hand_size):
        pile = 0
        while pile < PILES and not head.copies[head.needs[pile]]:
            pile += 1
        if pile < PILES:
            first = first or hand_play(hand_card_for(hand, head.needs[pile]), pile)
            head.copies[head.needs[pile]] -= 1
        elif wilds:
            pile = PILES - 1
            while pile and not head.copies[number_after(head.needs[pile])]:
                pile -= 1
            first, wilds = first or hand_play(WILD, pile), 0
        else:
            return NO_MOVE
        head.needs[pile] = number_after(head.needs[pile])
    return first


@compiled
def _block(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    """With held cards on any pile. On a pile that is close, also with a wild or some chips."""
    theirs, held = next_stock_number(table), steps_held(hand)
    for pile in range(PILES * (theirs != WILD)):
        need, wilds, may_buy = need_of(table, pile), int64(hand.copies[WILD]), guide.buy
        last = 1 << need + steps_to(need, theirs)
        way, cost = way_between(need, theirs) | last, 0.0
        gaps = way & ~held
        is_seen = notices(sight, pile) and foresees(sight, how_many(way), wilds)
        if not is_seen or (gaps and steps_to(need, theirs) > _CLOSE):
            continue
        if gaps & last and held & last << 1:
            way |= last << 1
        elif gaps & last:  # Nothing could follow a buy, so their number takes a wild.
            gaps, wilds, cost = gaps ^ last, wilds - 1, _WILD_IN_CHIPS
            may_buy &= table.rules.buy_for_wild
        chips, bought = fill_gaps(table, way, gaps, wilds, _WILD_IN_CHIPS, may_buy)
        if cost + chips <= _CHIPS_FOR_A_BLOCK:
            return first_step(table, hand, pile, way, bought)
    return NO_MOVE


@inlined
def _is_gift(table: Table, need: int) -> bool:
    """Whether a pile that needs this is close to the next player's card, and closer than any."""
    theirs = next_stock_number(table)
    steps = steps_to(need, theirs)
    is_close = steps <= _CLOSE and table.players <= _FEW_PLAYERS
    return is_close and steps < steps_from_a_pile(numbers_needed(table), theirs)


@compiled
def _spare_card(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    for pile in range(PILES):
        need = need_of(table, pile)
        fits = copies_of(hand, need) and notices(sight, pile)
        if fits and not (guide.no_gifts and _is_gift(table, number_after(need))):
            return hand_play(hand_card_for(hand, need), pile)
    return NO_MOVE


@compiled
def _discard(table: Table, hand: Hand, guide: _Guide) -> int:
    """A double before a single card, and a plain card before a Jackpot card."""
    best, least, cards = PASS, NO_WAY, hand.cards & ~(1 << WILD)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        number = number_of(card)
        use = -number
        if guide.discard_far:
            use = 20 * (copies_of(hand, number) == 1) + 5 * is_jackpot(card)
            use -= steps_to(number_after(number), stock_number(table))
        if use < least:
            best, least = discard(card), use
    return best


@compiled
def _next_move(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    if stock_number(table) == WILD:
        return _place_wild_stock_card(table, guide)
    move = _way_to_stock_card(table, hand, guide, sight)
    cards, wilds = int64(table.seats[table.seat].hand_size), int64(hand.copies[WILD])
    if not move and guide.go_for_five and foresees(sight, cards, wilds):
        move = _play_out_the_hand(table, hand)
    if not move and guide.block:
        move = _block(table, hand, guide, sight)
    if not move and guide.clear_the_hand:
        move = _spare_card(table, hand, guide, sight)
    # Holding back ends where the rules forbid it, or where it has stalled the game.
    if not move and (table.rules.must_play or standing_still(table)):
        move = play_number(table, hand) or play_wild(hand)
    if not move and (hand.cards == 1 << WILD or not guide.keep_wilds):
        move = play_wild(hand)
    if not move and has_a_wild_to_spare(sight, wilds):
        move = hand_play(WILD, _nearest_pile(table))
    return move or _discard(table, hand, guide)


@inlined
def _choose_with(table: Table, hand: Hand, agent: Agent, sight: Sight) -> int:
    guide = read_as(agent.bot.parameters, _Guide)
    move = _next_move(table, hand, guide, sight)
    if not is_play(move) or not is_jackpot(card_of(move)):
        return move
    if guide.other_door:
        return opening(move, door_after(table, table.slots[pile_of(move)].last_door))
    return by_any_door(table, move, agent)


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    return _choose_with(table, hand, agent, FULL_SIGHT)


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
    _Guide,
    _choose_with,
    _count_piles,
    casual_lacks=("block", "no_gifts", "count_jackpots", "other_door"),
    beginner_also_lacks=("go_for_five",),
)
