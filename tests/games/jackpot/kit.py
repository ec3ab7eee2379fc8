"""Reading and building Jackpot positions. Cards are written as in "3 7J wild"."""

from collections import Counter
from itertools import chain

from skipbo_sim.games.jackpot.cards import JACKPOT, WILD
from skipbo_sim.games.jackpot.openings import needs_of, openings_of
from skipbo_sim.games.shared.deck import stock_place
from skipbo_sim.native.records import editable
from skipbo_sim.positions.state import State, unpacked
from tests.games.jackpot.oracle import Pile, Player, Position, worth
from tests.support import opening

CODES = {"wild": WILD} | {f"{n}{j}": n + JACKPOT * len(j) for n in range(1, 13) for j in ("", "J")}
NAMES = {code: name for name, code in CODES.items()}
RECORDED = ("buys", "chips_spent", "chips_overpaid", "jackpots", "chips_won")


def cards(text):
    return Counter(text.split())


def _by_name(copies):
    return Counter({NAMES[code]: count for code, count in enumerate(copies) if count})


def _read_player(whole, seat):
    shown, hand = whole.table.seats[seat], whole.hands[seat]
    heights = range(shown.stock_size, 0, -1)
    stock = [whole.deck[stock_place(whole, seat, height)] for height in heights]
    assert (shown.stock_top, shown.hand_size) == ([*stock, 0][0], sum(hand.copies))
    record = Counter({name: getattr(whole.row, name)[seat] for name in RECORDED})
    return Player(
        _by_name(hand.copies), [NAMES[code] for code in stock], Counter(vars(shown.chips)), record
    )


def _read_pile(whole, pile):
    table, slot = whole.table, whole.table.slots[pile]
    doors = [Counter(vars(chips)) for chips in whole.behind_doors[pile][: table.rules.doors]]
    assert Counter(vars(slot.holds)) == sum(doors, Counter())
    played = Counter(NAMES[code] for code in table.piles[pile].cards if code)
    paid = [door.paid for door in slot.doors[: table.rules.doors]]
    return Pile(needs_of(table)[pile], played, doors, slot.entered, paid)


def read(state):
    """The oracle's form of a state."""
    whole = unpacked(state)
    table = whole.table
    return Position(
        table.rules,
        [_read_player(whole, seat) for seat in range(table.players)],
        [_read_pile(whole, pile) for pile in range(4)],
        Counter(NAMES[code] for code in whole.deck[: table.draw_size]),
        _by_name(table.set_aside),
        *(table.seat, table.turns, table.moves, table.over),
        state.winner and state.winner - 1,
    )


def all_cards(state):
    now = read(state)
    held = [player.hand + Counter(player.stock) for player in now.players]
    return sum([*held, *(pile.cards for pile in now.piles), now.set_aside], now.draw_pile)


def all_chips(now):
    holdings = [player.chips for player in now.players]
    holdings += [chips for pile in now.piles for chips in pile.doors]
    assert min(count for chips in holdings for count in [0, *chips.values()]) == 0
    return sum(holdings, Counter())


class SameLuck:
    """Cards and chips go where they are in `after`, if the oracle can put them there."""

    def __init__(self, after, move=""):
        self.after = after

    def card(self, now, seat):
        to_come = self.after.players[seat].hand - now.players[seat].hand
        return next(iter(to_come & now.draw_pile), "card that the engine drew")

    def door(self, now, pile, colour):
        """One that has more such chips afterwards, or else pays more than it holds so far."""
        here, then = now.piles[pile], self.after.piles[pile]
        doors = list(enumerate(here.doors))
        kept = (door for door, chips in doors if chips[colour] < then.doors[door][colour])
        paid = (
            door
            for door, chips in doors
            if worth(chips + Counter([colour])) <= then.paid[door] - here.paid[door]
        )
        return next(chain(kept, paid), 0)


def position(
    hand="", stock="12 12", needs=(), purple=1, orange=7, behind=((0, 0),), draw="9 9 9 9 9 9",
    set_aside="", players=2, **rules,
):  # fmt: skip
    """Seat 1 is to move. Piles not in `needs` need 11. `behind` is (orange, purple) for each of
    pile 1's doors. The cards need not add up to a deck."""
    start = opening("jackpot", players, slot_chips=0, **rules)
    whole = editable(start._game.engine.state, start._data)
    table, codes = whole["table"], lambda text: [CODES[card] for card in text.split()]
    table["openings"] = openings_of([*needs, 11, 11, 11, 11][:4])
    table["piles"], table["set_aside"], whole["hands"][0] = 0, 0, 0
    for code in codes(set_aside):
        table["set_aside"][code] += 1
    table["draw_size"] = len(codes(draw))
    whole["deck"][: len(codes(draw))] = codes(draw)
    for code in codes(hand):
        whole["hands"]["copies"][0, code] += 1
        whole["hands"]["cards"][0] |= 1 << code
    for height, code in enumerate(reversed(codes(stock)), 1):
        whole["deck"][stock_place(unpacked(start), 0, height)] = code
    table["seats"][0] = (orange, purple), codes(stock)[0], len(codes(stock)), len(codes(hand))
    whole["behind_doors"][0, : len(behind)] = list(behind)
    orange_in, purple_in = map(sum, zip(*behind, strict=True))
    table["slots"]["holds"][0] = orange_in, purple_in
    table["slots"]["entered"][0] = orange_in + 5 * purple_in
    return State(start._game, whole.tobytes())
