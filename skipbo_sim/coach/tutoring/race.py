"""What can be said of a line in any race to empty a stock onto piles that count up to 12."""

import functools
from collections.abc import Callable
from typing import TypeAlias

from skipbo_sim.coach.tutoring.reasons import (
    HEADLINE,
    NOTHING,
    Fact,
    Facts,
    an_amount,
    drawback,
    so_many,
)
from skipbo_sim.coach.tutoring.tutor import Line
from skipbo_sim.engine.events import (
    DREW,
    GAME_ENDED,
    HAND_PLAYED_OUT,
    ROUND_BEGAN,
    ROUND_ENDED,
    TURNED_UP,
)
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.wording import a_number

TOP_NUMBER, WILD = 12, 13
FAR = 4  # Cards from a pile, at which a card is of little use for now.
Piles: TypeAlias = tuple[tuple[int, ...], ...]  # Each from the top down.
_Discards: TypeAlias = Callable[[View, int], Piles]  # (a view, a seat): its own discard piles.
_PILES = range(1, 5)
_CLOSE = 2  # Cards from a pile to a stock card.


def a_card(number: int) -> str:
    return a_number(named(number))


def named(number: int) -> str:
    return "wild" if number == WILD else str(number)


def _way(needs: int, number: int) -> tuple[int, ...]:
    """The numbers that a pile must take before that one."""
    steps = range((number - needs) % TOP_NUMBER)
    return tuple((needs + step - 1) % TOP_NUMBER + 1 for step in steps)


def numbers_before(view: View, number: int) -> list[int]:
    """Those that the nearest pile must take first. There are none before a wild."""
    if number == WILD:
        return []
    ways = [_way(view.needs(pile), number) for pile in _PILES]
    nearest = min(ways, key=len)
    return list(nearest)


def side_of(view: View, seat: int) -> range:
    """The seat, and its partner's if it has one."""
    sides = view._game.sides(vars(view.rules), view.players)
    return range((seat - 1) % sides + 1, view.players + 1, sides)


def target_of(view: View, seat: int) -> int:
    """The stock card of the seat's side that the fewest plays lead to."""
    tops = filter(None, map(view.stock_top, side_of(view, seat)))
    return min(tops, key=lambda top: len(numbers_before(view, top)), default=WILD)


def your(view: View) -> str:
    return "your side's" if side_of(view, view.seat)[1:] else "your"


def target_words(view: View, seat: int) -> str:
    """As in "your 7", or "their partner's 7" for the next player."""
    top, whose = target_of(view, seat), "your" if seat == view.seat else "their"
    whose += " partner's" * (top != view.stock_top(seat))
    return f"{whose} {named(top)}"


def distance_words(view: View, number: int) -> str:
    away = len(numbers_before(view, number))
    return f"is {so_many(away, 'card')} from the nearest pile" if away else "fits a pile now"


def race_gist(line: Line, last_move: str) -> str:
    between = line.moves[1:-1]
    return f"play {so_many(len(between), 'more card')}, and {last_move}"


def _stock(line: Line) -> Facts:
    last, end = line.moves[-1], line.views[-1]
    for moves, move in enumerate(line.moves, 1):
        if move.from_stock:
            is_own = not (side_of(end, end.seat)[1:] and move.from_partner)
            top, stock = named(move.number), "your stock" if is_own else "your partner's stock"
            way = f"reaches the {top} on {stock} in {so_many(moves, 'move')}"
            words = way if moves > 1 else f"plays the {top} off {stock}"
            return {"stock": Fact(HEADLINE + 1, words)}
    if last.is_play:
        return {}
    verb = "holds back" if line.views[-2].play_stock() else "doesn't reach"
    return {"stock": drawback(0, f"{verb} {target_words(end, end.seat)}")}


def _next_player(line: Line, shortcut: Callable[[View, list[int]], str]) -> Facts:
    first, end = line.views[0], line.views[-1]
    top, theirs = target_of(end, end.next_seat), target_words(end, end.next_seat)
    if top == WILD:
        return {}
    gap = numbers_before(end, top)
    at_first = len(numbers_before(first, target_of(first, first.next_seat)))
    distance = f"{so_many(len(gap), 'card')} from {theirs}"
    worth = 2.5 / (_CLOSE + 1) - 2.5 / max(len(gap), 0.6)
    if line.moves[-1].is_play:  # The turn goes on, so only a change is worth a word.
        if len(gap) >= min(at_first, _CLOSE + 1):
            return {"next player": Fact(worth)}
        nearer = f"to {distance}" if gap else f"right up to {theirs}"
        return {"next player": drawback(worth, f"brings the next player {nearer}")}
    is_foreseen = not end._game.house_rules  # They may forbid a play, or change its price.
    if not gap:
        words = f"lets the next player play {theirs} at once"
        words = words if is_foreseen else f"leaves the next player a pile for {theirs}"
        return {"next player": drawback(worth, words)}
    if is_foreseen and (words := shortcut(end, gap)):
        return {"next player": drawback(-2.7, words)}
    merit = f"keeps the next player {distance}"
    if at_first < min(len(gap), _CLOSE):
        merit = f"blocks the next player, who ends up {distance}"
    fault = f"leaves the next player {'only ' * (len(gap) < FAR)}{distance}"
    return {"next player": Fact(worth, merit, fault)}


@functools.lru_cache(1024)
def can_play(numbers: tuple[int, ...], piles: Piles, wilds: bool) -> bool:
    """Whether these numbers can come off the piles, one after the other."""
    return not numbers or any(
        can_play(numbers[1:], (*piles[:at], pile[1:], *piles[at + 1 :]), wilds)
        for at, pile in enumerate(piles)
        if pile[:1] == numbers[:1] or (wilds and pile[:1] == (WILD,))
    )


def _next_card(end: View, discards: Piles) -> Fact:
    """Counts the numbers that a pile can be brought to with no wild and no buy."""
    piles = (*discards, *((card,) for card in end.hand))
    numbers, starts = filter(end.in_deck, range(1, WILD)), set(map(end.needs, _PILES))
    reach = sum(any(can_play(_way(at, n), piles, False) for at in starts) for n in numbers)
    words = "keeps {} in easy reach for the next stock card"
    return an_amount(0.2 * reach, words, so_many(reach, "number")) if reach else NOTHING


def _own_way(line: Line, discards: _Discards) -> Facts:
    last, end = line.moves[-1], line.views[-1]
    if TURNED_UP in line.kinds:
        return {"next card": _next_card(end, piles_of_side(end, end.seat, discards))}
    gap = 0 if last.is_play else len(numbers_before(end, target_of(end, end.seat)))
    if not gap:
        return {}
    distance = f"{so_many(gap, 'card')} from {target_words(end, end.seat)}"
    merit = f"leaves you {'only ' * (gap < FAR)}{distance}"
    return {"own way": Fact(1.2 / gap - 1.2 / (FAR - 1), merit, f"leaves you {distance}")}


def _wilds(line: Line, held: int) -> Fact:
    spent = sum(move.is_play and move.is_wild and not move.from_stock for move in line.moves)
    if spent:
        return an_amount(-2 * spent, "spends {}", so_many(spent, "wild"))
    is_kept = held and not (line.moves[-1].is_discard and line.moves[-1].is_wild)
    return Fact(0, f"keeps your wild{'s' * (held > 1)}") if is_kept else NOTHING


def _hand(line: Line, from_hand: Callable[[Move], bool]) -> Facts:
    played, last = sum(map(from_hand, line.moves)), line.moves[-1]
    if {HAND_PLAYED_OUT, DREW} <= line.kinds:
        return {"hand": Fact(HEADLINE, "empties your hand, which brings a new one in this turn")}
    if last.is_play:
        if not played:
            return {
                "hand so far": Fact(0, "leaves your hand whole for what comes next"),
                "room": drawback(0, "plays nothing from your hand"),
            }
        cards = so_many(played, "card")
        return {
            "hand so far": an_amount(-0.16 * played, "uses {} from your hand", cards),
            "room": Fact(0.01 * played, f"makes room for {cards} in your hand"),
        }
    if not played:
        return {"hand": drawback(0, "plays nothing from your hand")}
    cards = so_many(played + last.is_discard, "new card")
    return {"hand": an_amount(0.3 * played, "makes room for {} in your hand", cards)}


def _piles(line: Line) -> Fact:
    if any(move.is_play for move in line.moves):
        return NOTHING
    return Fact(0.01, "leaves the piles as they are, which brings nobody nearer to a stock card")


def race_facts(
    line: Line, from_hand: Callable[[Move], bool], shortcut: Callable[[View, list[int]], str],
    discards: _Discards = lambda view, seat: (),
) -> Facts:  # fmt: skip
    """`shortcut` has words if the next player is sure to get over the gap to their stock card."""
    first = line.views[0]
    if line.wins:
        what = "round" if ROUND_BEGAN in line.kinds else "game"
        words = f"plays {your(first)} last stock card and wins the {what}"
        if not line.kinds & {GAME_ENDED, ROUND_ENDED}:
            words = f"goes on to win the {'game' if line.is_sure else 'round'} in this turn"
        if line.kinds & {DREW, TURNED_UP} and ROUND_ENDED not in line.kinds:
            words += ", whichever cards come up"
        return {"stock": Fact(10 * HEADLINE, words)}
    if ROUND_ENDED in line.kinds:
        return {"end": drawback(-HEADLINE, "ends the round with no winner")}
    wilds = first.holds(WILD) + sum(pile.count(WILD) for pile in discards(first, first.seat))
    facts = _stock(line) | _hand(line, from_hand) | _next_player(line, shortcut)
    facts |= _own_way(line, discards)
    return facts | {"wilds": _wilds(line, wilds), "piles": _piles(line)}


def piles_of_side(view: View, seat: int, discards: _Discards) -> Piles:
    """All that the seat may play from."""
    return tuple(pile for one in side_of(view, seat) for pile in discards(view, one))
