"""Classic Skip-Bo in plain Python, written from the rules. It shares nothing with the engine.

Cards and moves are words. `luck.card(position, seat)` names the card drawn.
"""

from collections import Counter
from dataclasses import dataclass


@dataclass
class Player:
    hand: list  # The oldest card is first.
    stock: list  # The top card is first, here and in each discard pile.
    discards: list


@dataclass
class Position:
    players: list
    piles: list
    draw_pile: Counter
    set_aside: Counter
    max_turns: int
    discard_wilds: bool
    seat: int
    turns: int
    has_played: bool
    idle_turns: int
    over: bool
    winner: int | None


FULL_DECK = Counter({str(number): 12 for number in range(1, 13)}, wild=18)


def plays(position):
    """Each play's words, with (cards it is taken from, card, pile), in `greedy`'s order."""
    player, found = position.players[position.seat], {}
    sources = [("stock", player.stock, player.stock[:1])]
    sources += [(f"discard pile {n}", pile, pile[:1]) for n, pile in enumerate(player.discards, 1)]
    sources += [("hand", player.hand, player.hand)]
    for name, source, within_reach in sources:
        for card in within_reach:
            for n, pile in enumerate(position.piles, 1):
                if card in ("wild", str(len(pile) + 1)):
                    found[f"play {card} from {name} on pile {n}"] = source, card, pile
    return found


def discards(position):
    player = position.players[position.seat]
    return {
        f"discard {card} on discard pile {n}": (card, pile)
        for card in player.hand
        if card != "wild" or position.discard_wilds
        for n, pile in enumerate(player.discards, 1)
    }


def legal_moves(position):
    endings = discards(position) if position.players[position.seat].hand else ["pass"]
    return [] if position.over else [*plays(position), *endings]


def greedy_move(position):
    return legal_moves(position)[0]


def _draw_up(position, luck):
    hand = position.players[position.seat].hand
    while len(hand) < 5 and (position.draw_pile or position.set_aside):
        if not position.draw_pile:
            position.draw_pile, position.set_aside = position.set_aside, Counter()
        card = luck.card(position, position.seat)
        assert card in position.draw_pile
        position.draw_pile -= Counter([card])
        hand.append(card)


def _play(position, source, card, pile, luck):
    player = position.players[position.seat]
    source.remove(card)
    pile.append(card)
    position.has_played = True
    if len(pile) == 12:
        position.set_aside.update(pile)
        pile.clear()
    if not player.stock:
        position.over, position.winner = True, position.seat
    elif source is player.hand and not player.hand:
        _draw_up(position, luck)


def _end_turn(position, luck):
    stuck = not (position.has_played or position.draw_pile or position.set_aside)
    position.idle_turns = position.idle_turns + 1 if stuck else 0
    position.has_played = False
    if position.idle_turns >= 2 * len(position.players) or position.turns >= position.max_turns:
        position.over = True
        return
    position.turns += 1
    position.seat = (position.seat + 1) % len(position.players)
    _draw_up(position, luck)


def make(position, move, luck):
    if move.startswith("play"):
        _play(position, *plays(position)[move], luck)
        return
    if move != "pass":
        card, pile = discards(position)[move]
        position.players[position.seat].hand.remove(card)
        pile.insert(0, card)
    _end_turn(position, luck)


def score(position, seat):
    others = sum(len(player.stock) for player in position.players)
    return 25 + 5 * others if seat == position.winner else 0
