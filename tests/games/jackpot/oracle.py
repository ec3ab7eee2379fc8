"""Jackpot in plain Python, written from the rules. It shares nothing with the engine.

Cards and moves are words. `luck.card(position, seat)` names the card drawn, and
`luck.door(position, pile, colour)` the door that a chip falls behind. Everything counts from 0.
"""

from collections import Counter
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import NamedTuple


@dataclass
class Player:
    hand: Counter
    stock: list  # The top card is first.
    chips: Counter
    record: Counter = field(default_factory=Counter)


@dataclass
class Pile:
    needs: int
    cards: Counter
    doors: list  # The chips behind each.
    entered: int
    paid: list


@dataclass
class Position:
    rules: SimpleNamespace
    players: list
    piles: list
    draw_pile: Counter
    set_aside: Counter
    seat: int = 0
    turns: int = 1
    moves: int = 0
    over: bool = False
    winner: int | None = None


class Play(NamedTuple):
    source: str
    card: str
    pile: int
    purple: int | None  # None without a buy.
    door: int | None

    def __str__(self):
        buy = "" if self.purple is None else f"buy with {self.purple} purple and "
        door = "" if self.door is None else f", door {self.door + 1}"
        return f"{buy}play {self.card} from {self.source} on pile {self.pile + 1}{door}"


def number(card):
    return None if card == "wild" else int(card.rstrip("J"))


def worth(chips):
    return chips["orange"] + 5 * chips["purple"]


def full_deck(rules):
    deck = Counter(wild=rules.wilds)
    for n in range(1, 13):
        deck[f"{n}J"] = rules.jackpot_cards_per_number[n - 1]
        deck[f"{n}"] = rules.copies_per_number[n - 1] - deck[f"{n}J"]
    return +deck


def payment(price, purple):
    return Counter(purple=purple, orange=max(0, price - 5 * purple))


def price_on(position, pile):
    return position.rules.prices[pile.needs - 1]


def _purple_choices(position, source, card, pile):
    rules, player = position.rules, position.players[position.seat]
    if pile.needs == 12 or number(card) not in (pile.needs + 1, None):
        return []
    if source == "hand" and not rules.buy_for_hand:
        return []
    if card == "wild" and not rules.buy_for_wild:
        return []
    if pile.needs in map(number, player.hand) and not rules.buy_held_number:
        return []
    price = price_on(position, pile)
    return [k for k in range(4) if 5 * (k - 1) < price and payment(price, k) <= player.chips]


def plays(position):
    player = position.players[position.seat]
    for source, card in [("stock", player.stock[0]), *(("hand", card) for card in player.hand)]:
        for place, pile in enumerate(position.piles):
            direct = [None] if number(card) in (pile.needs, None) else []
            for purple in direct + _purple_choices(position, source, card, pile):
                for door in range(position.rules.doors) if card.endswith("J") else [None]:
                    yield Play(source, card, place, purple, door)


def legal_moves(position):
    if position.over:
        return []
    possible, hand = list(plays(position)), position.players[position.seat].hand
    if not hand:
        endings = ["pass"]
    elif position.rules.must_play and any(play.purple is None for play in possible):
        endings = []
    else:
        allowed = [card for card in hand if card != "wild" or position.rules.discard_wilds]
        endings = [f"discard {card}" for card in allowed]
    return [*map(str, possible), *endings]


def _remove(cards, card):
    assert cards[card] > 0, f"there is no {card} to take"
    cards -= Counter([card])


def draw_up(position, seat, luck):
    hand = position.players[seat].hand
    while hand.total() < position.rules.hand_size[seat]:
        if not position.draw_pile:
            position.draw_pile, position.set_aside = position.set_aside, Counter()
        if not position.draw_pile:
            return
        card = luck.card(position, seat)
        _remove(position.draw_pile, card)
        hand[card] += 1


def _drop(position, place, chips, luck):
    position.piles[place].entered += worth(chips)
    for colour in chips.elements():
        position.piles[place].doors[luck.door(position, place, colour)][colour] += 1


def _build(position, pile, card):
    pile.cards[card] += 1
    pile.needs += 1
    if pile.needs > 12:
        position.set_aside += pile.cards
        pile.needs, pile.cards = 1, Counter()


def _play(position, play, luck):
    player, pile = position.players[position.seat], position.piles[play.pile]
    if play.purple is not None:
        chips = payment(price_on(position, pile), play.purple)
        player.chips -= chips
        _drop(position, play.pile, chips, luck)
        overpaid = worth(chips) - price_on(position, pile)
        player.record.update(buys=1, chips_spent=worth(chips), chips_overpaid=overpaid)
        pile.needs += 1
    _build(position, pile, play.card)
    if play.door is not None:
        doors = list(range(len(pile.doors)))
        for door in (doors[play.door :] + doors[: play.door])[: position.rules.doors_opened]:
            prize, pile.doors[door] = pile.doors[door], Counter()
            player.chips += prize
            pile.paid[door] += worth(prize)
            player.record.update(jackpots=1, chips_won=worth(prize))
    if play.source == "stock":
        del player.stock[0]
        if not player.stock:
            position.over, position.winner = True, position.seat
    else:
        _remove(player.hand, play.card)
        if not player.hand:
            draw_up(position, position.seat, luck)


def make(position, move, luck):
    position.moves += 1
    if "play" in move:
        _play(position, next(play for play in plays(position) if str(play) == move), luck)
        return
    if move != "pass":
        card = move.removeprefix("discard ")
        _remove(position.players[position.seat].hand, card)
        position.set_aside[card] += 1
    if position.turns == position.rules.max_turns:
        position.over = True
    else:
        position.turns += 1
        position.seat = (position.seat + 1) % len(position.players)
        draw_up(position, position.seat, luck)


def set_up(rules, starters, hands, stocks, luck):
    """The opening position, given the cards that were dealt."""
    dealt = Counter(starters + [card for cards in hands + stocks for card in cards])
    assert dealt <= full_deck(rules)
    assert [len(hand) for hand in hands] == list(rules.hand_size[: len(hands)])
    assert [len(stock) for stock in stocks] == list(rules.stock_size[: len(hands)])
    position = Position(rules, [], [], full_deck(rules) - dealt, Counter())
    for seat, (hand, stock) in enumerate(zip(hands, stocks, strict=True)):
        chips = Counter(purple=rules.purple_chips[seat], orange=rules.orange_chips[seat])
        position.players.append(Player(Counter(hand), list(stock), chips))
    for place, card in enumerate(starters):
        doors = [Counter() for _ in range(rules.doors)]
        position.piles.append(Pile(number(card) or 1, Counter(), doors, 0, [0] * rules.doors))
        _build(position, position.piles[place], card)
        _drop(position, place, Counter(orange=rules.slot_chips), luck)
    return position


def greedy_moves(position):
    """What `greedy` may do: one move, or one for each door."""
    player, possible = position.players[position.seat], list(plays(position))

    def pays_its_way(play):
        if play.purple is None:
            return False
        price = price_on(position, position.piles[play.pile])
        k = min(price // 5, player.chips["purple"], 3)
        return play.purple == (k if player.chips["orange"] >= price - 5 * k else k + 1)

    free = [play for play in possible if play.purple is None]
    wishes = (
        [play for play in free if play.source == "stock"],
        [play for play in possible if play.source == "stock" and pays_its_way(play)],
        [play for play in free if play.card != "wild"],
        free,
    )
    for wish in filter(None, wishes):
        first = min(wish, key=lambda play: (play.pile, not play.card.endswith("J")))
        return [str(play) for play in wish if (play.pile, play.card) == (first.pile, first.card)]
    if not player.hand:
        return ["pass"]
    return ["discard " + max(player.hand, key=lambda card: (number(card), card[-1] != "J"))]
