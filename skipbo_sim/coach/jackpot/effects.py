"""What a move of Jackpot does, whichever of several equal piles or doors it uses."""

from skipbo_sim.games.jackpot import moves
from skipbo_sim.games.jackpot.cards import is_jackpot
from skipbo_sim.games.jackpot.openings import needs_of
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.games.jackpot.unit import worth


def effect(table: Table, move: int) -> object:
    if not moves.is_play(move):
        return move
    slot, rules = table.slots[moves.pile_of(move)], table.rules
    play = (
        moves.card_of(move),
        moves.from_stock(move),
        moves.is_buy(move),
        moves.purple_of(move),
        needs_of(table)[moves.pile_of(move)],
    )
    if not worth(slot.holds):
        return play
    # A door can hold only what has entered since it was last opened.
    since = [slot.entered - door.entered_by_then for door in slot.doors[: rules.doors]]
    known = slot.holds, slot.left_behind, since, [door.paid for door in slot.doors]
    if not is_jackpot(moves.card_of(move)) or rules.doors_opened >= rules.doors:
        return play, known
    from_the_door = since[moves.door_of(move) :] + since[: moves.door_of(move)]
    # Where several open at once, it also matters which are neighbours.
    return play, known, from_the_door if rules.doors_opened > 1 else from_the_door[0]
