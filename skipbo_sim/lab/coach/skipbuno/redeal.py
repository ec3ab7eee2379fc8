"""Other ways in which Skip-Buno-10's unknown cards could lie."""

import numpy as np

from skipbo_sim.engine.positions.move import Move
from skipbo_sim.games.skipbuno.cards import CARD_KINDS, COLOURS, FACES, WILD
from skipbo_sim.lab.coach.sampling import Unknown, as_sets, cards_of, copies_of, mixed
from skipbo_sim.support.arrays import Array


def redeal(copies: Array, unknown: Unknown, move: Move, random: np.random.Generator) -> None:
    hands, pile = copies["hands"], copies["draw_pile"]["cards"]
    to_draw = slice(copies[0]["table"]["draw_size"])
    held = [cards_of(hands["copies"][0, seat]) for seat in unknown.seats]
    pile[:, to_draw], *dealt = mixed(random, len(copies), unknown, pile[0, to_draw], *held)
    for seat, cards in zip(unknown.seats, dealt, strict=True):
        hands["copies"][:, seat] = counts = copies_of(cards, CARD_KINDS)
        hands["faces"][:, seat] = counts[:, :WILD].reshape(-1, COLOURS, FACES).sum(axis=1)
        hands["cards"][:, seat] = as_sets(counts[:, :WILD])


def without_lapses(state: Array) -> None:
    state["table"]["lapses_happen"] = False
    state["table"]["rules"]["forget_uno"] = 0
