"""What `master` takes a side to be able to dig out of its discard piles."""

import random

from skipbo_sim.games.classic.bots.master.digging import dug_out, run_of, with_pile
from skipbo_sim.native.jit import entry


def compiled_digging(needed, own, partners):
    own_runs = partners_runs = 0
    for pile in range(4):
        own_runs = with_pile(own_runs, pile, run_of(own >> 16 * pile & 0xFFFF))
        partners_runs = with_pile(partners_runs, pile, run_of(partners >> 16 * pile & 0xFFFF))
    return dug_out(needed, own_runs, partners_runs)


def card_by_card(needed, piles):
    found = set()
    for step in range(12):
        number = (min(needed) + step - 1) % 12 + 1
        if number in needed:
            left = [list(pile) for pile in piles]
        for pile in left:
            if pile[:1] == [number]:
                found.add(pile.pop(0))
                break
    return found


def packed(piles):
    cards = [card for pile in piles for card in (*pile, 0, 0, 0, 0)[:4]]
    return int.from_bytes(sum(c << 4 * at for at, c in enumerate(cards)).to_bytes(8), signed=True)


def test_it_finds_what_digging_card_by_card_does():
    dig, dice = entry(compiled_digging, int, int, int).call, random.Random(0)
    for _ in range(10_000):
        needed = set(dice.choices(range(1, 13), k=dice.randint(1, 4)))
        piles = [
            dice.choices(range(1, 14), k=dice.randint(0, 4)) for _ in range(dice.choice([4, 8]))
        ]
        found = dig(sum(1 << number for number in needed), packed(piles[:4]), packed(piles[4:]))
        assert found == sum(1 << number for number in card_by_card(needed, piles))
