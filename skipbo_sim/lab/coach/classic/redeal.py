"""Other ways in which classic Skip-Bo's unknown cards could lie."""

import numpy as np

from skipbo_sim.engine.positions.move import Move
from skipbo_sim.games.classic.cards import CARD_BITS, card_at
from skipbo_sim.games.classic.deck import stock_place
from skipbo_sim.lab.coach.sampling import Unknown, mixed
from skipbo_sim.native.records import plain
from skipbo_sim.support.arrays import Array


def redeal(copies: Array, unknown: Unknown, move: Move, random: np.random.Generator) -> None:
    state, table, queues = copies[0], plain(copies[0]["table"]), copies["hands"]["queue"]
    to_draw, covered = slice(table.draw_size), list[int]()
    for seat in range(table.players):
        covered += [stock_place(table, seat, at) for at in range(1, table.seats[seat].stock_size)]
    held = [
        [card_at(int(queues[0, seat]), at) for at in range(table.seats[seat].hand_size)]
        for seat in unknown.seats
    ]
    parts = state["draw_pile"][to_draw], state["stocks"][covered], *held
    copies["draw_pile"][:, to_draw], copies["stocks"][:, covered], *dealt = mixed(
        random, len(copies), unknown, *parts
    )
    for seat, cards in zip(unknown.seats, dealt, strict=True):
        queues[:, seat] = (cards << CARD_BITS * np.arange(cards.shape[1])).sum(axis=1)
