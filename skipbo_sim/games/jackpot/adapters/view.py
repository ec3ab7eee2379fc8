"""What a user's bot can ask of a Jackpot view or move. Piles, doors and seats count from 1."""

from typing import TypeAlias

from skipbo_sim.engine.events import NONE
from skipbo_sim.engine.schema import ME, Listing, Schema, ViewData, checked, give, seat_index
from skipbo_sim.games.jackpot import cards, moves
from skipbo_sim.games.jackpot.bots import greedy, tactics
from skipbo_sim.games.jackpot.cards import JACKPOT, number_of
from skipbo_sim.games.jackpot.deck import copies_in_deck
from skipbo_sim.games.jackpot.engine import ENGINE
from skipbo_sim.games.jackpot.legal import may_buy
from skipbo_sim.games.jackpot.moves import NO_MOVE, card_of, is_buy, is_play, pile_of
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.payment import cost_of, most_payable, price_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Door, Hand, Seat, Slot, Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf
from skipbo_sim.support.errors import InputError

View: TypeAlias = ViewData[Table, Hand]

SCHEMA = Schema(ENGINE, NO_MOVE)
SCHEMA.constant("WILD", cards.WILD, "13, the number of a wild.")
SCHEMA.events_show(card=lambda card: number_of(card) or NONE, pile=lambda place: place + 1)

_if_legal = SCHEMA.legal_only()
_pile = checked("A pile", 1, PILES)
_number = checked("A card's number", 1, cards.WILD)


@SCHEMA.seeded_by
def _telling_numbers(view: View, out: Listing) -> None:
    for number in range(1, cards.WILD + 1):
        give(out, view.hand.copies[number] + view.hand.copies[number + JACKPOT])
    for pile in range(PILES):
        give(out, need_of(view.table, pile))
    for player in view.table.seats[: view.table.players]:
        give(out, number_of(player.stock_top))
        give(out, player.stock_size)
        give(out, worth(player.chips))


@inlined
def _player(view: View, seat: int) -> Seat:
    return view.table.seats[seat_index(view, seat)]


@inlined
def _slot(view: View, pile: int) -> Slot:
    return view.table.slots[_pile(pile) - 1]


@inlined
def _door(view: View, pile: int, door: int) -> Door:
    if not 1 <= door <= view.table.rules.doors:
        raise InputError("A door must be from 1 to view.rules.doors.")
    return _slot(view, pile).doors[door - 1]


@inlined
def _count(copies: ArrayOf[int], number: int, jackpot: bool) -> int:
    return copies[_number(number) + JACKPOT] + (0 if jackpot else copies[number])


@inlined
def _by_any_door(view: View, play: int) -> int:
    return tactics.by_any_door(view.table, play, view.agent) if play else NO_MOVE


@SCHEMA.attribute
def next_seat(view: View) -> int:
    """The seat that plays after yours."""
    return (view.seat + 1) % view.table.players + 1


@SCHEMA.list
def hand(view: View, out: Listing) -> None:
    """The numbers of your cards, lowest first."""
    for number in range(1, cards.WILD + 1):
        for _ in range(_count(view.hand.copies, number, False)):
            give(out, number)


@SCHEMA.method
def holds(view: View, number: int, jackpot: bool = False) -> int:
    """How many cards of that number you hold; with `jackpot=True`, how many Jackpot cards."""
    return _count(view.hand.copies, number, jackpot)


@SCHEMA.method
def hand_size(view: View, seat: int = ME) -> int:
    """How many cards the seat holds."""
    return _player(view, seat).hand_size


@SCHEMA.method
def stock_top(view: View, seat: int = ME) -> int:
    """The number of the seat's stock card; 0 once the stock is empty."""
    return number_of(_player(view, seat).stock_top)


@SCHEMA.method
def stock_top_is_jackpot(view: View, seat: int = ME) -> bool:
    """Whether the seat's stock card is a Jackpot card."""
    return cards.is_jackpot(_player(view, seat).stock_top)


@SCHEMA.method
def stock_size(view: View, seat: int = ME) -> int:
    """How many cards are left in the seat's stock."""
    return _player(view, seat).stock_size


@SCHEMA.method
def needs(view: View, pile: int) -> int:
    """The number that the pile takes next."""
    return need_of(view.table, _pile(pile) - 1)


@SCHEMA.method
def in_deck(view: View, number: int, jackpot: bool = False) -> int:
    """How many cards of that number the game has in all, wherever they lie."""
    twins = copies_in_deck(view.table.rules, _number(number) + JACKPOT)
    return twins + (0 if jackpot else copies_in_deck(view.table.rules, number))


@SCHEMA.method
def on_pile(view: View, pile: int, number: int, jackpot: bool = False) -> int:
    """How many cards of that number lie in the pile."""
    twin, count = _number(number) + JACKPOT, 0
    for card in view.table.piles[_pile(pile) - 1].cards:
        count += card == twin or (card == number and not jackpot)
    return count


@SCHEMA.method
def set_aside(view: View, number: int, jackpot: bool = False) -> int:
    """How many cards of that number were discarded or left with a pile since the last shuffle."""
    return _count(view.table.set_aside, number, jackpot)


@SCHEMA.attribute
def draw_size(view: View) -> int:
    """How many cards are in the draw pile."""
    return view.table.draw_size


@SCHEMA.method
def chips(view: View, seat: int = ME) -> int:
    """What the seat's chips are worth: 1 for an orange one and 5 for a purple one."""
    return worth(_player(view, seat).chips)


@SCHEMA.method
def purple_chips(view: View, seat: int = ME) -> int:
    """How many purple chips the seat has."""
    return _player(view, seat).chips.purple


@SCHEMA.method
def orange_chips(view: View, seat: int = ME) -> int:
    """How many orange chips the seat has."""
    return _player(view, seat).chips.orange


@SCHEMA.method
def can_afford(view: View, pile: int) -> bool:
    """Whether the number that the pile needs is on sale to you, and your chips cover it."""
    number, means = needs(view, pile), most_payable(_player(view, ME).chips)
    return may_buy(view.table, view.hand, number) and means >= price_of(view.table, number)


@SCHEMA.method
def cost(view: View, move: int) -> int:
    """The worth of the chips that the move hands over, lost change included; 0 if it is no buy."""
    number, purple = need_of(view.table, pile_of(move)), moves.purple_of(move)
    if not is_buy(move) or number == cards.TOP_NUMBER:
        return 0
    return cost_of(price_of(view.table, number), purple)


@SCHEMA.method
def slot_chips(view: View, pile: int) -> int:
    """The worth of the chips in the pile's slot, behind all its doors together."""
    return worth(_slot(view, pile).holds)


@SCHEMA.method
def slot_purple_chips(view: View, pile: int) -> int:
    """How many of the chips in the pile's slot are purple."""
    return _slot(view, pile).holds.purple


@SCHEMA.method
def slot_entered(view: View, pile: int) -> int:
    """The worth of all the chips that have gone into the pile's slot in this game."""
    return _slot(view, pile).entered


@SCHEMA.method
def door_paid(view: View, pile: int, door: int) -> int:
    """The worth of all that the door has paid in this game."""
    return _door(view, pile, door).paid


@SCHEMA.method
def door_opened_on(view: View, pile: int, door: int) -> int:
    """The turn in which the door was last opened; 0 if it never was."""
    return _door(view, pile, door).opened_on_turn


@SCHEMA.method
def entered_since_opened(view: View, pile: int, door: int) -> int:
    """The worth of the chips that have gone into the slot since the door was last opened."""
    return _slot(view, pile).entered - _door(view, pile, door).entered_by_then


@SCHEMA.tactic
def greedy_move(view: View) -> int:
    """The move of `greedy`: the first of the next five that is not None. It always has one."""
    return greedy.choose(view.table, view.hand, view.agent)


@SCHEMA.tactic
def play_stock(view: View) -> int:
    """Play your stock card on the first pile that takes it."""
    return _by_any_door(view, tactics.play_stock(view.table))


@SCHEMA.tactic
def buy_for_stock(view: View) -> int:
    """Buy the number below your stock card and play that card, paying purple chips first."""
    return _by_any_door(view, tactics.buy_for_stock(view.table, view.hand))


@SCHEMA.tactic
def play_number(view: View) -> int:
    """Play a number card from your hand on the first pile that takes one, Jackpot cards first."""
    return _by_any_door(view, tactics.play_number(view.table, view.hand))


@SCHEMA.tactic
def play_wild(view: View, pile: int = 1) -> int:
    """Play a wild from your hand on the pile."""
    return _by_any_door(view, _if_legal(view, moves.hand_play(cards.WILD, _pile(pile) - 1)))


@SCHEMA.tactic
def discard_highest(view: View) -> int:
    """Discard your highest number, or a wild if you hold nothing else, or pass with no hand."""
    if view.hand.cards == 1 << cards.WILD:
        return _if_legal(view, moves.discard(cards.WILD))
    return _if_legal(view, tactics.discard_highest(view.hand))


@SCHEMA.tactic
def play(view: View, number: int, pile: int) -> int:
    """Play that number from your hand on the pile, a Jackpot card first."""
    card = cards.jackpot_twin_first(view.hand.cards, _number(number))
    return _by_any_door(view, _if_legal(view, moves.hand_play(card, _pile(pile) - 1)))


@SCHEMA.tactic
def discard(view: View, number: int) -> int:
    """Discard that number, a plain card first."""
    return _if_legal(view, moves.discard(cards.plain_twin_first(view.hand.cards, _number(number))))


SCHEMA.move_attributes(is_play, is_buy, moves.is_discard, moves.is_pass, moves.from_stock)


@SCHEMA.move_attribute
def number(move: int) -> int:
    """The number of its card; 13 for a wild, 0 for a pass."""
    return number_of(card_of(move))


@SCHEMA.move_attribute
def is_wild(move: int) -> bool:
    """Whether its card is a wild."""
    return card_of(move) == cards.WILD


@SCHEMA.move_attribute
def is_jackpot(move: int) -> bool:
    """Whether its card is a Jackpot card."""
    return cards.is_jackpot(card_of(move))


@SCHEMA.move_attribute
def pile(move: int) -> int:
    """The pile that it plays on; 0 if it is no play."""
    return pile_of(move) + 1 if is_play(move) else 0


@SCHEMA.move_attribute
def door(move: int) -> int:
    """The door that it opens, or opens first; 0 if it opens none."""
    return moves.door_of(move) + 1 if is_play(move) and is_jackpot(move) else 0


@SCHEMA.move_attribute
def purple(move: int) -> int:
    """How many purple chips it pays."""
    return moves.purple_of(move)
