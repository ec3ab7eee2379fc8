"""Positions to try the table's words on."""

import re

from skipbo_sim.coach.position import position_of

FROM_THE_CODE = re.compile(r"\w_\w|=|\[rules\]|\bNone\b|Input should|List should|[Ff]ield|\bfile\b")


def jackpot(hand="3 4 5 9 wild", orange=2, purple=0, **rules):
    seats = [{"stock_top": 7, "stock_size": 5, "orange": orange, "purple": purple}] * 2
    piles = [{"needs": needs} for needs in (6, 3, 8, 12)]
    return position_of({"hand": hand, "piles": piles, "seats": seats, "rules": rules})


def classic(**rules):
    seats = [{"stock_top": top, "stock_size": 5, "discards": ["8 2"]} for top in (7, 1, 11, 1)]
    piles = [{"needs": needs} for needs in (6, 3, 3, 12)]
    fields = {"hand": "3 9 wild", "piles": piles, "seats": seats, "rules": rules}
    return position_of({"game": "classic", **fields})


SET, RUN = "red 9, green 9, wild", "red 1, red 2, red 3, wild as 4, red 5"
PHASE = "red 4, blue 4, green 4, red 5, red 6, blue 7, green 8, red 12, blue Skip"


def skipbuno(*moves, hand="red 3, blue 9, green 4, blue Skip, wild", own=(), **fields):
    seats = [{"groups": list(own), "hand_size": None}, {"groups": [SET, RUN]}, {}, {}]
    usual = {"hand": hand, "uno_pile": "red 7", "piles": ["blue 1"], "seats": seats, "round": 2}
    state = position_of({"game": "skipbuno", **usual, **fields})
    for move in moves:
        state = state.apply(move)
    return state


def down(*moves, **fields):
    """The mover has laid groups 1 and 2."""
    return skipbuno(*moves, own=[SET, RUN], **fields)


def laying(hand=PHASE):
    return skipbuno("lay a set of 4s and a run from 5", hand=hand)
