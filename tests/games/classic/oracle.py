"""Classic Skip-Bo in plain Python, written from the rules. It shares nothing with the engine.

Cards and moves are words. `luck.card(position, seat)` names the card drawn, and
`luck.stock(seat)` the stock that is dealt in a new round.
"""

from collections import Counter
from dataclasses import dataclass


@dataclass
class Player:
    hand: list  # The oldest card is first.
    stock: list  # The top card is first, here and in each discard pile.
    discards: list
    score: int  # In a match.


@dataclass
class Position:
    players: list
    piles: list
    draw_pile: Counter
    set_aside: Counter
    rules: dict
    seat: int
    turns: int
    has_played: bool
    idle_turns: int
    over: bool
    winner: int | None
    round: int
    round_turns: int
    rounds_unwon: int


def _nth(value, place):
    return value[place] if isinstance(value, list) else value


def full_deck(rules):
    numbers = {str(n + 1): _nth(rules["copies_per_number"], n) for n in range(12)}
    return +Counter(numbers, wild=rules["wilds"])


def side_of(position, seat):
    """The player, and then their partner if they have one."""
    players = position.players
    opposite = players[(seat + len(players) // 2) % len(players)]
    return [players[seat], opposite] if position.rules["partners"] else [players[seat]]


def plays(position):
    """Each play's words, with (cards it is taken from, card, pile), in `greedy`'s order."""
    player, found = position.players[position.seat], {}
    side = list(zip(("", "partner's "), side_of(position, position.seat), strict=False))
    sources = [(f"{whose}stock", one.stock, one.stock[:1]) for whose, one in side]
    for whose, one in side:
        piles = enumerate(one.discards, 1)
        sources += [(f"{whose}discard pile {n}", pile, pile[:1]) for n, pile in piles]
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
        if card != "wild" or position.rules["discard_wilds"]
        for n, pile in enumerate(player.discards, 1)
    }


def legal_moves(position):
    endings = discards(position) if position.players[position.seat].hand else ["pass"]
    return [] if position.over else [*plays(position), *endings]


def greedy_move(position):
    return legal_moves(position)[0]


def _draw_up(position, luck):
    hand = position.players[position.seat].hand
    full = _nth(position.rules["hand_size"], position.seat)
    while len(hand) < full and (position.draw_pile or position.set_aside):
        if not position.draw_pile:
            position.draw_pile, position.set_aside = position.set_aside, Counter()
        card = luck.card(position, position.seat)
        assert card in position.draw_pile
        position.draw_pile -= Counter([card])
        hand.append(card)


def _deal_next_round(position, luck):
    position.draw_pile, position.set_aside = full_deck(position.rules), Counter()
    position.piles = [[], [], [], []]
    for seat, player in enumerate(position.players):
        player.hand, player.discards, position.seat = [], [[], [], [], []], seat
        _draw_up(position, luck)
        player.stock = luck.stock(seat)
        assert len(player.stock) == _nth(position.rules["stock_size"], seat)
        assert Counter(player.stock) <= position.draw_pile
        position.draw_pile -= Counter(player.stock)
    position.seat = position.round % len(position.players)
    position.round, position.turns = position.round + 1, position.turns + 1
    position.round_turns, position.idle_turns, position.has_played = 1, 0, False


def _points(position):
    return 25 + 5 * sum(len(player.stock) for player in position.players)


def _win_round(position, luck):
    side, target = side_of(position, position.seat), position.rules["target_score"]
    position.rounds_unwon = 0
    for player in side if target else []:
        player.score += _points(position)
    if side[0].score >= target:
        position.over, position.winner = True, position.seat
    else:
        _deal_next_round(position, luck)


def _give_up_round(position, luck):
    position.rounds_unwon += position.rules["target_score"] > 0
    if position.rules["target_score"] and position.rounds_unwon < 10:
        _deal_next_round(position, luck)
    else:
        position.over = True


def _play(position, source, card, pile, luck):
    player = position.players[position.seat]
    source.remove(card)
    pile.append(card)
    position.has_played = True
    if len(pile) == 12:
        position.set_aside.update(pile)
        pile.clear()
    if not any(one.stock for one in side_of(position, position.seat)):
        _win_round(position, luck)
    elif source is player.hand and not player.hand:
        _draw_up(position, luck)


def _end_turn(position, luck):
    stuck = not (position.has_played or position.draw_pile or position.set_aside)
    position.idle_turns = position.idle_turns + 1 if stuck else 0
    position.has_played = False
    is_dead = position.idle_turns >= 2 * len(position.players)
    if is_dead or position.round_turns >= position.rules["max_turns"]:
        _give_up_round(position, luck)
        return
    position.turns, position.round_turns = position.turns + 1, position.round_turns + 1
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
    if position.rules["target_score"]:
        return position.players[seat].score
    has_won = not any(player.stock for player in side_of(position, seat))
    return _points(position) if has_won else 0
