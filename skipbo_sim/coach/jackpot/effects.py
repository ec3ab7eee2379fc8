"""What a move or a line of Jackpot does, whichever of several equal piles or doors it uses."""

from skipbo_sim.coach.tutoring.tutor import Line
from skipbo_sim.games.jackpot import moves
from skipbo_sim.games.jackpot.cards import is_jackpot
from skipbo_sim.games.jackpot.openings import needs_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.native.records import unpack


def _since(table: Table, pile: int) -> list[int]:
    """By door. It can hold only what has entered since it was last opened."""
    slot = table.slots[pile]
    return [slot.entered - door.entered_by_then for door in slot.doors[: table.rules.doors]]


def _slot(table: Table, pile: int) -> object:
    slot = table.slots[pile]
    known = slot.holds, slot.left_behind, _since(table, pile), [door.paid for door in slot.doors]
    return known if worth(slot.holds) else None


def _door(table: Table, move: int) -> object:
    pile, door, rules = moves.pile_of(move), moves.door_of(move), table.rules
    is_a_choice = worth(table.slots[pile].holds) and rules.doors_opened < rules.doors
    if not (is_jackpot(moves.card_of(move)) and is_a_choice):
        return None
    from_the_door = _since(table, pile)[door:] + _since(table, pile)[:door]
    # Where several open at once, it also matters which are neighbours.
    return from_the_door if rules.doors_opened > 1 else from_the_door[0]


def effect(table: Table, move: int) -> object:
    if not moves.is_play(move):
        return move
    pile = moves.pile_of(move)
    play = moves.card_of(move), moves.from_stock(move), moves.is_buy(move), moves.purple_of(move)
    return play, needs_of(table)[pile], _slot(table, pile), _door(table, move)


def outcome(line: Line) -> object:
    """What doors paid is made up, so a slot is told by how it began and what was done to it."""
    first, end, layout = line.views[0], line.views[-1], line.views[0]._game.engine.table
    table = unpack(layout, first._table)
    piles = [[end.needs(pile + 1), _slot(table, pile)] for pile in range(PILES)]
    for view, move in line.steps():
        if move.is_buy or move.door:
            door = move.door and _door(unpack(layout, view._table), move._code)
            piles[move.pile - 1].append((view.cost(move), move.purple, move.is_jackpot, door))
    return line.moves[-1].is_play, end._hand, end.stock_size(), sorted(map(repr, piles))
