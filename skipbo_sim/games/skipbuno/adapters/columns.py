"""What a run's frames hold of a position of Skip-Buno-10."""

from skipbo_sim.engine.schema import Listing, give
from skipbo_sim.games.skipbuno.adapters.text import phase_words
from skipbo_sim.games.skipbuno.adapters.view import SCHEMA as SCHEMA
from skipbo_sim.games.skipbuno.adapters.view_moves import View
from skipbo_sim.games.skipbuno.cards import WILD
from skipbo_sim.games.skipbuno.moves import NO_MOVE
from skipbo_sim.games.skipbuno.places.phases import PHASES, find_phase
from skipbo_sim.native.bits import int64
from skipbo_sim.native.records import plain

SCHEMA.column_of("round")


@SCHEMA.column(labels=tuple(map(phase_words, plain(PHASES))))
def phase(view: View) -> int:
    """The round's phase, in words."""
    return view.table.round - 1


@SCHEMA.column()
def after_starter(view: View) -> int:
    """How far clockwise the seat is from the round's starter, who has 0."""
    return (view.seat - view.table.starter) % int64(view.table.players)


SCHEMA.column_of("hand")


@SCHEMA.column()
def wilds(view: View) -> int:
    """How many wilds are in the hand."""
    return view.hand.copies[WILD]


@SCHEMA.column()
def holds_phase(view: View) -> bool:
    """Whether the hand has the cards for the round's phase."""
    return find_phase(view.table.phase, view.hand) != NO_MOVE


@SCHEMA.column()
def phase_down(view: View) -> bool:
    """Whether the seat has laid its phase in this round."""
    return view.table.seats[view.seat].phase_down


@SCHEMA.column()
def score(view: View) -> int:
    """The seat's points from the rounds before this one."""
    return view.table.seats[view.seat].score


@SCHEMA.column()
def hand_sizes(view: View, out: Listing) -> None:
    """How many cards every seat holds, seat 1 first."""
    for player in view.table.seats[: view.table.players]:
        give(out, player.hand_size)


@SCHEMA.column()
def needs(view: View, out: Listing) -> None:
    """The number that each Skip-Bo pile takes next."""
    for pile in view.table.piles:
        give(out, pile.needs)


for _name in ("uno_top", "uno_colour", "groups", "direction", "draw_size"):
    SCHEMA.column_of(_name)
