"""Other ways in which Jackpot's unknown cards and chips could lie."""

import numpy as np

from skipbo_sim.engine.positions.move import Move
from skipbo_sim.engine.positions.steps import steps_of
from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.games.jackpot.cards import CARD_KINDS
from skipbo_sim.games.jackpot.deck import stock_place
from skipbo_sim.lab.coach.sampling import Unknown, as_sets, cards_of, copies_of, mixed
from skipbo_sim.native.records import plain
from skipbo_sim.support.arrays import Array


def _drop_chips_anew(copies: Array, move: Move, random: np.random.Generator) -> None:
    table, imagine = copies[0]["table"], steps_of(move._game.engine).imagine
    seat = int(table["seat"])
    seen = table.tobytes(), copies[0]["hands"][seat].tobytes(), seat, b""
    worlds = [imagine(*seen, seed) for seed in random.integers(MAX_SEED, size=len(copies)).tolist()]
    copies["behind_doors"] = np.frombuffer(b"".join(worlds), copies.dtype)["behind_doors"]


def redeal(copies: Array, unknown: Unknown, move: Move, random: np.random.Generator) -> None:
    table, hands = plain(copies[0]["table"]), copies["hands"]
    deck, to_draw, covered = copies["deck"], slice(table.draw_size), list[int]()
    for seat in range(table.players):
        covered += [stock_place(table, seat, at) for at in range(1, table.seats[seat].stock_size)]
    held = [cards_of(hands["copies"][0, seat]) for seat in unknown.seats]
    parts = deck[0, to_draw], deck[0, covered], *held
    deck[:, to_draw], deck[:, covered], *dealt = mixed(random, len(copies), unknown, *parts)
    for seat, cards in zip(unknown.seats, dealt, strict=True):
        hands["copies"][:, seat] = copies_of(cards, CARD_KINDS)
        hands["cards"][:, seat] = as_sets(hands["copies"][:, seat])
    if move.is_play and move.is_jackpot:
        _drop_chips_anew(copies, move, random)
