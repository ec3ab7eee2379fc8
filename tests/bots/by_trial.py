"""Whether a turn is sure to win, by trying everything. It shares nothing with master's search.

For the games with stocks it is plain Python, written from the rules. Skip-Buno-10 has too many
orders of play for that, so there every legal move of the engine is tried in compiled code.
"""

import functools
from collections import Counter
from itertools import product
from typing import NamedTuple

import numpy as np

from skipbo_sim.engine.contract import GOES_ON, WINS_ROUND
from skipbo_sim.games.skipbuno.engine import ENGINE
from skipbo_sim.games.skipbuno.moves import END_TURN
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.memory import copy_record
from skipbo_sim.native.records import layout
from tests.games.classic import kit as classic_kit
from tests.games.classic import oracle as classic_oracle
from tests.games.jackpot import kit as jackpot_kit
from tests.games.skipbuno import kit as skipbuno_kit

WON = "won"


class TooLongError(Exception):
    """The trial was given up."""


def _without(cards, card):
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def _with(items, place, item):
    return (*items[:place], item, *items[place + 1 :])


class _Trial:
    """`plays(position)` yields each play's words and all the positions that it may lead to."""

    most_positions = 3000

    def __init__(self, start):
        self.start, self.known = start, {WON: True}

    def wins(self, position=None):
        position = position or self.start
        if position not in self.known:
            if len(self.known) > self.most_positions:
                raise TooLongError
            self.known[position] = any(all(map(self.wins, to)) for _, to in self.plays(position))
        return self.known[position]

    def winning_moves(self):
        return {words for words, to in self.plays(self.start) if all(map(self.wins, to))}


class _Classic(NamedTuple):
    needs: tuple
    hand: tuple
    discards: tuple  # The mover's four, and then the partner's.
    stocks: tuple  # (top card, size)
    unseen: tuple


class Classic(_Trial):
    def __init__(self, state):
        at = classic_kit.read(state)
        side = classic_oracle.side_of(at, at.seat)
        unseen = [*at.draw_pile.elements(), *(c for one in at.players for c in one.stock[1:])]
        unseen += [card for one in at.players if one is not side[0] for card in one.hand]
        left = sum(len(one.stock) for one in at.players) - sum(len(one.stock) for one in side)
        self.wins_the_game = side[0].score + 25 + 5 * left >= at.rules["target_score"]
        super().__init__(
            _Classic(
                tuple(len(pile) + 1 for pile in at.piles),
                tuple(sorted(side[0].hand)),
                tuple(tuple(pile) for one in side for pile in one.discards),
                tuple((one.stock[0] if one.stock else None, len(one.stock)) for one in side),
                tuple(sorted(unseen)),
            )
        )

    def _after_stock(self, at, whose):
        size = at.stocks[whose][1] - 1
        if not size:
            stocks = _with(at.stocks, whose, (None, 0))
            yield at._replace(stocks=stocks) if any(left for _, left in stocks) else WON
        for card in dict.fromkeys(at.unseen) if size else ():
            stocks = _with(at.stocks, whose, (card, size))
            yield at._replace(stocks=stocks, unseen=_without(at.unseen, card))

    def plays(self, at):
        for pile, need in enumerate(at.needs):
            fitting, where = (str(need), "wild"), f"on pile {pile + 1}"
            built = at._replace(needs=_with(at.needs, pile, need % 12 + 1))
            for whose, (card, _) in enumerate(at.stocks):
                if card in fitting:
                    source = "partner's " * whose + "stock"
                    yield f"play {card} from {source} {where}", self._after_stock(built, whose)
            for nth, cards in enumerate(at.discards):
                if cards and cards[0] in fitting:
                    source = "partner's " * (nth // 4) + f"discard pile {nth % 4 + 1}"
                    after = built._replace(discards=_with(at.discards, nth, cards[1:]))
                    yield f"play {cards[0]} from {source} {where}", [after]
            for card in fitting:
                if card in at.hand:
                    after = built._replace(hand=_without(at.hand, card))
                    yield f"play {card} from hand {where}", [after]


@functools.cache
def _falls(chips, doors):
    return [counts for counts in product(range(chips + 1), repeat=doors) if sum(counts) == chips]


@functools.lru_cache(maxsize=10_000)
def _dropped(slot, orange, purple):
    """A slot is the set of all that may be behind its doors: their orange chips, and the purple."""
    doors = len(next(iter(slot))[0])
    return frozenset(
        (
            tuple(map(sum, zip(oranges, new_orange, strict=True))),
            tuple(map(sum, zip(purples, new_purple, strict=True))),
        )
        for oranges, purples in slot
        for new_orange in _falls(orange, doors)
        for new_purple in _falls(purple, doors)
    )


@functools.lru_cache(maxsize=10_000)
def _opened(slot, first, count):
    """For each payout that is possible, what is then known of the slot."""
    by_payout = {}
    for both in slot:
        doors = {(first + nth) % len(both[0]) for nth in range(count)}
        payout = tuple(sum(chips[door] for door in doors) for chips in both)
        rest = tuple(tuple(n * (d not in doors) for d, n in enumerate(chips)) for chips in both)
        by_payout.setdefault(payout, set()).add(rest)
    return {payout: frozenset(rest) for payout, rest in sorted(by_payout.items())}


def slots_at_first(state):
    rules = jackpot_kit.read(state).rules
    empty = frozenset([((0,) * rules.doors,) * 2])
    return (_dropped(empty, int(rules.slot_chips), 0),) * 4


def slots_after(slots, before, words, after):
    """What somebody who forgets nothing knows of the doors after that move."""
    if "buy" not in words and "door" not in words:
        return slots
    at, later = jackpot_kit.read(before), jackpot_kit.read(after)
    pile, paid = int(words.split("pile ")[1][0]) - 1, Counter()
    slot = slots[pile]
    if "buy" in words:
        purple, price = int(words.split()[2]), at.rules.prices[at.piles[pile].needs - 1]
        paid = Counter(orange=max(0, price - 5 * purple), purple=purple)
        slot = _dropped(slot, paid["orange"], purple)
    if "door" in words:
        had, has = at.players[at.seat].chips, later.players[at.seat].chips
        payout = tuple(has[colour] - had[colour] + paid[colour] for colour in ("orange", "purple"))
        slot = _opened(slot, int(words[-1]) - 1, at.rules.doors_opened)[payout]
    return _with(slots, pile, slot)


class _Jackpot(NamedTuple):
    needs: tuple
    hand: tuple
    top: str
    size: int
    orange: int
    purple: int
    slots: tuple
    unseen: tuple


class Jackpot(_Trial):
    wins_the_game = True

    def __init__(self, state, slots):
        at = jackpot_kit.read(state)
        own, self.rules = at.players[at.seat], at.rules
        unseen = [*at.draw_pile.elements(), *(c for one in at.players for c in one.stock[1:])]
        unseen += [card for one in at.players if one is not own for card in one.hand.elements()]
        needs, hand = tuple(pile.needs for pile in at.piles), tuple(sorted(own.hand.elements()))
        chips, stock = (own.chips["orange"], own.chips["purple"]), (own.stock[0], len(own.stock))
        super().__init__(_Jackpot(needs, hand, *stock, *chips, slots, tuple(sorted(unseen))))

    def _payments(self, at, source, card, need):
        rules, price = self.rules, self.rules.prices[min(need, 11) - 1]
        if card.rstrip("J") in (str(need), "wild"):
            yield None
        may_buy = (
            need < 12
            and (card.rstrip("J") == str(need + 1) or (card == "wild" and rules.buy_for_wild))
            and (source == "stock" or rules.buy_for_hand)
            and (rules.buy_held_number or not {f"{need}", f"{need}J"} & {*at.hand})
        )
        for purple in range(min(3, at.purple) + 1) if may_buy else ():
            if 5 * (purple - 1) < price <= 5 * purple + at.orange:
                yield max(0, price - 5 * purple), purple

    def _results(self, at, source, card, pile, payment, door):
        if source == "stock" and at.size == 1:
            yield WON
            return
        orange, purple = payment or (0, 0)
        needs = _with(at.needs, pile, (at.needs[pile] + bool(payment)) % 12 + 1)
        slot = _dropped(at.slots[pile], orange, purple)
        payouts = {(0, 0): slot} if door is None else _opened(slot, door, self.rules.doors_opened)
        for (more_orange, more_purple), left in payouts.items():
            after = at._replace(
                needs=needs,
                orange=at.orange - orange + more_orange,
                purple=at.purple - purple + more_purple,
                slots=_with(at.slots, pile, left),
            )
            if source == "hand":
                yield after._replace(hand=_without(at.hand, card))
            for top in dict.fromkeys(at.unseen) if source == "stock" else ():
                yield after._replace(top=top, size=at.size - 1, unseen=_without(at.unseen, top))

    def plays(self, at):
        cards = [("stock", at.top), *(("hand", card) for card in dict.fromkeys(at.hand))]
        for (source, card), (pile, need) in product(cards, enumerate(at.needs)):
            for payment in self._payments(at, source, card, need):
                for door in range(self.rules.doors) if card.endswith("J") else [None]:
                    words = f"buy with {payment[1]} purple and " if payment else ""
                    words += f"play {card} from {source} on pile {pile + 1}"
                    words += "" if door is None else f", door {door + 1}"
                    yield words, self._results(at, source, card, pile, payment, door)


_open_part, _list_moves = ENGINE.open_part, ENGINE.list_moves
_STEP = layout(table=ENGINE.table, hand=ENGINE.hand, tried=int, count=int)
_LISTED = layout(moves=(np.int32, ENGINE.max_moves))
_PATH, _MOVES, _SEEN = np.zeros(200, _STEP), np.zeros(200, _LISTED), np.zeros(1 << 18, np.int64)


def _try_every_order(table, hand, path, listed, seen, salt, most):
    """1 if the hand can be played out, 0 if not, and -1 if that takes too long to find."""
    copy_record(path[0].table, table)
    copy_record(path[0].hand, hand)
    depth, path[0].tried, path[0].count = 0, 0, _list_moves(table, hand, listed[0].moves)
    while depth >= 0 and most:
        here, there = path[depth], path[depth + 1]
        if here.tried == here.count:
            depth -= 1
            continue
        move, here.tried = np.int64(listed[depth].moves[here.tried]), here.tried + 1
        if move == END_TURN:
            continue
        copy_record(there, here)
        outcome, most = _open_part(there, there.hand, move, 0), most - 1
        if outcome == WINS_ROUND:
            return 1
        key, turn = salt, there.table.turn
        for number in (turn.taken, turn.to_lay, there.table.uno_top):
            key = (key ^ number) * 6364136223846793005 + 1
        for flags in (turn.barred_places, np.int64(turn.uno_plays) * 2 + turn.owes_wild):
            key = (key ^ key >> 29 ^ flags) * 6364136223846793005 + 1
        for copies in there.hand.copies:
            key = (key ^ copies) * 6364136223846793005 + 1
        for pile in there.table.piles:
            key = (key ^ key >> 29 ^ pile.needs * 16 + pile.size) * 6364136223846793005 + 1
        for group in there.table.groups[: there.table.group_count]:
            key = (key ^ group.key * 4096 + group.size * 64 + group.wilds) * 6364136223846793005
            for card in group.cards:
                key = (key ^ key >> 29 ^ card >> 6) * 6364136223846793005 + 1
        if outcome == GOES_ON and seen[key >> 40 & len(seen) - 1] != key:
            seen[key >> 40 & len(seen) - 1], depth = key, depth + 1
            there.tried, there.count = 0, _list_moves(there.table, there.hand, listed[depth].moves)
    return 0 if most else -1


@functools.cache
def _compiled():
    arrays = ArrayType(_STEP), ArrayType(_LISTED), ArrayType(np.int64)
    return entry(_try_every_order, ENGINE.table, ENGINE.hand, *arrays, int, int).call


_salts = np.random.default_rng(0)


class SkipBuno:
    """A win is going out. It leaves out the draw pile, whose card may always be of no use."""

    most_moves = 30_000

    def __init__(self, state):
        self.state = state

    def _margins(self, points_a_card):
        at = skipbuno_kit.read(self.state)
        own = at.scores[at.seat], -at.times_out[at.seat] - 1
        rivals = [seat for seat in range(len(at.hands)) if seat != at.seat]
        ends = [
            (at.scores[s] + points_a_card * at.hands[s].total(), -at.times_out[s]) for s in rivals
        ]
        return at.round == at.rules["rounds"], own, min(ends)

    @functools.cached_property
    def wins_the_game(self):
        is_last, own, best = self._margins(5)
        return is_last and own < best

    @functools.cached_property
    def loses_the_game(self):
        is_last, own, best = self._margins(25)
        return is_last and best < own

    def wins(self, state=None):
        state, salt = state or self.state, int(_salts.integers(1 << 62))
        records = state.view(state.seat)._records
        found = _compiled()(*records, _PATH, _MOVES, _SEEN, salt, self.most_moves)
        if found < 0:
            raise TooLongError
        return found == 1

    def winning_moves(self):
        state, found = self.state, set()
        for move in set(map(str, state.legal_moves())) - {"draw", "end the turn"}:
            after = state.apply(move)
            if after.is_over or after.turn != state.turn or self.wins(after):
                found.add(move)
        return found
