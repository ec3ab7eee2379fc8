"""Jackpot as it is seen and played at a table."""

from collections.abc import Mapping, Sequence

from skipbo_sim.engine.events import DISCARDED, SHUFFLED, TURNED_UP
from skipbo_sim.games.jackpot import legal, moves, state
from skipbo_sim.games.jackpot.adapters import rulebook, telling
from skipbo_sim.games.jackpot.adapters.faces import card
from skipbo_sim.games.jackpot.adapters.text import chips_words
from skipbo_sim.games.jackpot.cards import CARD_KINDS, JACKPOT, NO_CARD, WILD, is_jackpot, number_of
from skipbo_sim.games.jackpot.events import DOOR_PAID
from skipbo_sim.games.jackpot.openings import needs_of
from skipbo_sim.games.jackpot.payment import cost_of, orange_due
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import doors_opened, worth
from skipbo_sim.games.shared import scenes
from skipbo_sim.games.shared.scenes import PASS_BUTTON, STOCK, pile_id
from skipbo_sim.scenes.scene import (
    HAND,
    Area,
    Chips,
    Choice,
    Gesture,
    Scene,
    Scenery,
    Slot,
    Spot,
)
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted, listed

_DISCARDS = "discards"


def _chips(chips: state.Chips) -> Chips:
    return Chips(chips.orange, chips.purple, worth(chips))


def _entered_since(slot: state.Slot, door: int) -> int:
    """The worth of the chips that may lie behind the door."""
    return min(worth(slot.holds), slot.entered - slot.doors[door].entered_by_then)


def _pile(table: Table, pile: int, needs: int) -> Spot:
    top, slot = table.piles[pile].cards[needs - 1], table.slots[pile]
    # A position file doesn't say which card is on top, only its number.
    shown = scenes.wild_card(WILD, needs - 1) if top == WILD else card(top or needs - 1)
    empty = tuple(not _entered_since(slot, door) for door in range(table.rules.doors))
    return Spot(
        pile_id(pile),
        f"Pile {pile + 1}",
        [shown][: needs - 1],
        note=f"needs {needs}",
        slot=Slot(_chips(slot.holds), empty),
    )


def _discards(events: Array) -> Spot:
    last = events[(events["kind"] == DISCARDED) | (events["kind"] == SHUFFLED)][-1:]
    cards = [card(int(event["card"])) for event in last if event["kind"] == DISCARDED]
    return Spot(_DISCARDS, "Discards", cards)


def _seat(table: Table, seat: int, hand: Hand | None) -> Area:
    player, held = table.seats[seat], None
    if hand is not None:
        codes = sorted(range(NO_CARD + 1, CARD_KINDS), key=number_of)
        held = [card(code) for code in codes for _ in range(hand.copies[code])]
    spots = [scenes.stock_spot(player, card), scenes.hand_spot(held, player.hand_size)]
    return Area(spots, chips=_chips(player.chips))


def scene(table: Table, hands: Mapping[int, Hand], events: Array) -> Scene:
    piles = [_pile(table, pile, needs) for pile, needs in enumerate(needs_of(table))]
    has_cards = table.seats[table.seat].hand_size > 0
    ending = "put a hand card on the discards" if has_cards else "pass"
    return Scene(
        middle=[Area([scenes.draw_spot(table.draw_size), *piles, _discards(events)])],
        seats=[_seat(table, seat, hands.get(seat)) for seat in range(table.players)],
        prompt=f"Play from your stock or your hand. To end your turn, {ending}.",
        buttons=[] if has_cards else [(PASS_BUTTON, "Pass")],
    )


def gesture(move: int) -> Gesture:
    if moves.is_pass(move):
        return Gesture(target=PASS_BUTTON)
    target = _DISCARDS if moves.is_discard(move) else pile_id(moves.pile_of(move))
    source = STOCK if moves.from_stock(move) else HAND
    return Gesture(source, card(moves.card_of(move)), target)


def _payment(number: int, price: int, purple: int) -> Choice:
    orange = orange_due(price, purple)
    paid = Chips(orange, purple, cost_of(price, purple))
    return Choice(
        f"Buy the {number} for {counted(price, 'chip')}?",
        chips_words(orange, purple),
        f"{paid.worth - price} too many: there is no change" * (paid.worth > price),
        chips=paid,
        always_asked=True,
    )


def _door(table: Table, move: int) -> Choice:
    slot, door = table.slots[moves.pile_of(move)], moves.door_of(move)
    doors = [(door + nth) % table.rules.doors for nth in range(doors_opened(table))]
    since = max(_entered_since(slot, each) for each in doors)
    opened = any(slot.doors[each].entered_by_then for each in doors)
    note = f"up to {counted(since, 'chip')}" if since else "empty"
    if moves.is_buy(move):
        note = f"{note}, and some of your payment" if since else "only some of your payment"
    elif since and not opened:
        note += ", never opened"
    name = f"Door{'s' * bool(doors[1:])} {listed([each + 1 for each in doors])}"
    return Choice("Jackpot! Which door do you open?", name, note, door=door + 1)


def choices(table: Table, hand: Hand, move: int) -> tuple[str, Sequence[Sequence[Choice]]]:
    if not moves.is_play(move):
        return "Discard", [()]
    number, buys, asked = needs_of(table)[moves.pile_of(move)], moves.is_buy(move), []
    if moves.card_of(move) == WILD:
        played_as = scenes.wild_card(WILD, number + buys)
        note = f"and buy the {number}" * buys
        asked.append(Choice("Play the wild as", f"The {number + buys}", note, played_as))
    if buys:
        asked.append(_payment(number, table.rules.prices[number - 1], moves.purple_of(move)))
    if is_jackpot(moves.card_of(move)):
        asked.append(_door(table, move))
    return f"Buy {number}" if buys and moves.card_of(move) != WILD else "Play", [asked]


def no_move(table: Table, gesture: Gesture) -> str:
    if gesture.source == _DISCARDS:
        return "a card that was discarded is out of play"
    return scenes.no_move(gesture, _DISCARDS)


def wanted(table: Table) -> str:
    return scenes.piles_want(needs_of(table))


SCENERY = Scenery(
    scene=scene,
    gesture=gesture,
    choices=choices,
    tell=telling.tell,
    sheet=lambda table, events, name, reader: None,
    ending=telling.ending,
    welcome=rulebook.welcome,
    rulebook=rulebook.rulebook,
    no_move=no_move,
    wanted=wanted,
    misfits=(legal.DOES_NOT_FIT,),
    vague_faults=(
        *(legal.NO_SUCH_MOVE, legal.NO_SUCH_DOOR, legal.NEEDLESS_PURPLE),
        *(legal.NOT_THE_NEXT_CARD, legal.BUYING_TWELVE, legal.DOES_NOT_FIT),
    ),
    revealing_events=(TURNED_UP, DOOR_PAID),
    ending_targets=(_DISCARDS,),
    pitch="Race to empty your stock. Chips buy a missing number, and Jackpot cards win them back.",
    emblem=[card(code) for code in (3, WILD, 7 + JACKPOT)],
)
