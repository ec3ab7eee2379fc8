"""Classic Skip-Bo as it is seen and played at a table."""

from collections.abc import Mapping, Sequence

from skipbo_sim.engine.events import ROUND_ENDED, TURNED_UP
from skipbo_sim.games.classic import legal
from skipbo_sim.games.classic.adapters import rulebook, telling
from skipbo_sim.games.classic.adapters.faces import card
from skipbo_sim.games.classic.cards import NO_CARD, WILD, card_at
from skipbo_sim.games.classic.discards import from_the_top
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    FROM_STOCK,
    card_of,
    from_partner,
    is_pass,
    is_play,
    pile_of,
    source_of,
)
from skipbo_sim.games.classic.rules import DISCARD_PILES
from skipbo_sim.games.classic.state import Hand, Table
from skipbo_sim.games.shared import scenes
from skipbo_sim.games.shared.scenes import PASS_BUTTON, STOCK, pile_id
from skipbo_sim.scenes.scene import (
    HAND,
    PARTNERS,
    Area,
    Choice,
    Gesture,
    Scene,
    Scenery,
    Spot,
)
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted

_DISCARD = "discard"


def _discard_id(pile: int) -> str:
    return f"{_DISCARD}{pile + 1}"


def _pile(table: Table, pile: int) -> Spot:
    top = table.needs[pile] - 1
    shown = scenes.wild_card(WILD, top) if table.wilds_as[pile] >> top & 1 else card(top)
    return Spot(pile_id(pile), f"Pile {pile + 1}", [shown][:top], note=f"needs {top + 1}")


def _partner(table: Table, seat: int) -> int | None:
    return (seat + table.sides) % table.players + 1 if table.rules.partners else None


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
    partner = _partner(table, seat)
    notes += [f"partner of seat {partner}"] * table.rules.partners
    return Area([stock, *discards, scenes.hand_spot(held, player.hand_size)], notes, None, partner)


def scene(table: Table, hands: Mapping[int, Hand], events: Array) -> Scene:
    piles = [_pile(table, pile) for pile in range(len(table.needs))]
    has_cards = table.seats[table.seat].hand_size > 0
    ending = "discard from your hand" if has_cards else "pass"
    sources = "your stock, hand or discard piles"
    if table.rules.partners:
        sources = "your cards, or your partner's stock or discards"
    target = table.rules.target_score
    return Scene(
        middle=[Area([scenes.draw_spot(table.draw_size), *piles])],
        seats=[_seat(table, seat, hands.get(seat)) for seat in range(table.players)],
        heading=f"Round {table.match.round} of a match to {target} points." * bool(target),
        prompt=f"Play from {sources}. To end your turn, {ending}.",
        buttons=[] if has_cards else [(PASS_BUTTON, "Pass")],
    )


def gesture(move: int) -> Gesture:
    if is_pass(move):
        return Gesture(target=PASS_BUTTON)
    if not is_play(move):
        return Gesture(HAND, card(card_of(move)), _discard_id(pile_of(move)))
    source = {FROM_HAND: HAND, FROM_STOCK: STOCK}.get(source_of(move), _discard_id(source_of(move)))
    return Gesture(
        PARTNERS * from_partner(move) + source, card(card_of(move)), pile_id(pile_of(move))
    )


def choices(table: Table, hand: Hand, move: int) -> tuple[str, Sequence[Sequence[Choice]]]:
    return "Discard" if not is_play(move) else "Play", [()]


def no_move(table: Table, gesture: Gesture) -> str:
    if gesture.source == PARTNERS + HAND:
        return "you may play from your partner's stock and discard piles, but not from their hand"
    if gesture.target.startswith(PARTNERS + _DISCARD):
        return "you discard only on your own discard piles"
    if gesture.source.startswith(_DISCARD) and gesture.target.startswith((_DISCARD, HAND)):
        return "a card leaves your discard pile only to be played on a building pile"
    return scenes.no_move(gesture, _DISCARD)


def wanted(table: Table) -> str:
    return scenes.piles_want(table.needs)


SCENERY = Scenery(
    scene=scene,
    gesture=gesture,
    choices=choices,
    tell=telling.tell,
    sheet=telling.sheet,
    ending=telling.ending,
    welcome=rulebook.welcome,
    rulebook=rulebook.rulebook,
    no_move=no_move,
    wanted=wanted,
    misfits=(legal.DOES_NOT_FIT,),
    vague_faults=(),
    revealing_events=(TURNED_UP, ROUND_ENDED),
    ending_targets=[_discard_id(pile) for pile in range(DISCARD_PILES)],
    pitch="Build the piles from 1 to 12, and be the first to empty your stock.",
    emblem=[card(code) for code in (1, 6, 12)],
)
