"""Classic Skip-Bo as it is seen and played at a table."""

from collections.abc import Mapping, Sequence

from skipbo_sim.engine.events import TURNED_UP, Event
from skipbo_sim.games.classic.cards import NO_CARD, WILD, card_at
from skipbo_sim.games.classic.discards import from_the_top
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    FROM_STOCK,
    card_of,
    is_pass,
    is_play,
    pile_of,
    source_of,
)
from skipbo_sim.games.classic.rules import DISCARD_PILES
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Hand, Table
from skipbo_sim.games.shared import scenes
from skipbo_sim.games.shared.scenes import PASS_BUTTON, STOCK, pile_id, the
from skipbo_sim.scenes.scene import (
    HAND,
    MOVER,
    Area,
    Card,
    Choice,
    Gesture,
    Scene,
    Scenery,
    Spot,
    Telling,
)
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted


def card(code: int) -> Card:
    return scenes.wild_card(code) if code == WILD else scenes.number_card(code, code)


def _discard_id(pile: int) -> str:
    return f"discard{pile + 1}"


def _pile(table: Table, pile: int) -> Spot:
    top = table.needs[pile] - 1
    shown = scenes.wild_card(WILD, top) if table.wilds_as[pile] >> top & 1 else card(top)
    return Spot(pile_id(pile), f"Pile {pile + 1}", [shown][:top], note=f"needs {top + 1}")


def _seat(table: Table, seat: int, hand: Hand | None) -> Area:
    player, held = table.seats[seat], None
    if hand is not None:
        codes = (card_at(hand.queue, place) for place in range(player.hand_size))
        held = [card(code) for code in sorted(codes) if code != NO_CARD]
    discards = [
        Spot(
            _discard_id(pile),
            f"Discard {pile + 1}",
            [card(code) for code in from_the_top(table, top)][::-1],
            "column",
        )
        for pile, top in enumerate(player.discards)
    ]
    stock = scenes.stock_spot(player, card)
    notes = [counted(table.match.scores[seat], "point")] * bool(table.rules.target_score)
    notes += [f"partner of seat {partner_of(table, seat) + 1}"] * table.rules.partners
    return Area([stock, *discards, scenes.hand_spot(held, player.hand_size)], notes)


def scene(table: Table, hands: Mapping[int, Hand], events: Array) -> Scene:
    piles = [_pile(table, pile) for pile in range(len(table.needs))]
    has_cards = table.seats[table.seat].hand_size > 0
    ending = "discard from your hand" if has_cards else "pass"
    return Scene(
        middle=[Area([scenes.draw_spot(table.draw_size), *piles])],
        seats=[_seat(table, seat, hands.get(seat)) for seat in range(table.players)],
        prompt=f"Play from your stock, hand or discard piles. To end your turn, {ending}.",
        buttons=[] if has_cards else [(PASS_BUTTON, "Pass")],
    )


def gesture(move: int) -> Gesture:
    if is_pass(move):
        return Gesture(target=PASS_BUTTON)
    if not is_play(move):
        return Gesture(HAND, card(card_of(move)), _discard_id(pile_of(move)))
    source = {FROM_HAND: HAND, FROM_STOCK: STOCK}.get(source_of(move), _discard_id(source_of(move)))
    return Gesture(source, card(card_of(move)), pile_id(pile_of(move)))


def choices(table: Table, move: int) -> tuple[str, Sequence[Choice]]:
    return "Discard" if not is_play(move) else "Play", ()


def tell(move: int, events: Sequence[Event]) -> list[Telling]:
    after = list(scenes.consequences(events, card))
    if is_pass(move):
        return after
    which, pile, source = the(card(card_of(move))), pile_of(move) + 1, source_of(move)
    origins = {FROM_HAND: "", FROM_STOCK: " from the stock"}
    deed = f"played {which}{origins.get(source, f' from discard pile {source + 1}')} on pile {pile}"
    if not is_play(move):
        deed = f"put {which} on discard pile {pile}"
    return [Telling(MOVER, deed), *after]


SCENERY = Scenery(
    scene=scene,
    gesture=gesture,
    choices=choices,
    tell=tell,
    vague_faults=(),
    revealing_events=(TURNED_UP,),
    ending_targets=[_discard_id(pile) for pile in range(DISCARD_PILES)],
    pitch="Build the piles from 1 to 12, and be the first to empty your stock.",
    emblem=[card(code) for code in (1, 6, 12)],
    length_option=("stock_size", "Cards in each stock"),
    handicap_option="stock_size",
    unplayable_options=("partners", "target_score"),
)
