"""What can be said of a line in any race to empty a stock onto piles that count up to 12."""

from collections.abc import Callable

from skipbo_sim.coach.reasons import HEADLINE, NOTHING, Fact, Facts, an_amount, so_many
from skipbo_sim.coach.tutor import Line
from skipbo_sim.engine.events import DREW, HAND_PLAYED_OUT, ROUND_BEGAN, ROUND_ENDED
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View

TOP_NUMBER, WILD = 12, 13
_PILES = range(1, 5)
_CLOSE = 2  # Cards from a pile to a stock card.


def a_card(number: int) -> str:
    return "a wild" if number == WILD else f"an {number}" if number in (8, 11) else f"a {number}"


def named(number: int) -> str:
    return "wild" if number == WILD else str(number)


def numbers_before(view: View, number: int) -> list[int]:
    """Those that the nearest pile must take first. There are none before a wild."""
    if number == WILD:
        return []
    start = min(map(view.needs, _PILES), key=lambda needs: (number - needs) % TOP_NUMBER)
    return [(start + step - 1) % TOP_NUMBER + 1 for step in range((number - start) % TOP_NUMBER)]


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


def _stock(line: Line) -> Facts:
    last, end, moves = line.moves[-1], line.views[-1], len(line.moves)
    top, stock = last.number if last.from_stock else target_of(end, end.seat), f"{your(end)} stock"
    if last.from_stock:
        way = f"reaches the {named(top)} on {stock} in {so_many(moves, 'move')}"
        words = way if moves > 1 else f"plays the {named(top)} off {stock}"
        return {"stock": Fact(words, HEADLINE + 1)}
    if last.is_play:
        return {}
    if numbers_before(end, top):
        return {"stock": Fact(f"doesn't reach {your(end)} {top}", 0)}
    return {"stock": Fact(f"holds back the {named(top)} on {stock}", 0)}


def _next_player(line: Line, shortcut: Callable[[View, list[int]], str]) -> Facts:
    first, end = line.views[0], line.views[-1]
    top = target_of(end, end.next_seat)
    if top == WILD:
        return {}
    gap, at_first = numbers_before(end, top), len(numbers_before(first, top))
    distance, worth = f"{so_many(len(gap), 'card')} from their {top}", -2.5 / max(len(gap), 0.6)
    if line.moves[-1].is_play:  # The turn goes on, so only a change is worth a word.
        if len(gap) >= min(at_first, _CLOSE + 1):
            return {"next player": Fact("", worth)}
        words = f"brings the next player to {distance}"
        return {"next player": Fact(words if gap else f"sets up the next player's {top}", worth)}
    if not gap:
        return {"next player": Fact(f"lets the next player play their {top} at once", worth)}
    if words := shortcut(end, gap):
        return {"next player": Fact(words, -3.5)}
    if at_first < min(len(gap), _CLOSE):
        words = f"blocks the next player, who ends up {distance}"
        return {"next player": Fact(words, worth, words)}
    words = f"leaves the next player {distance}"
    return {"next player": Fact(words, worth, words)}


def _own_way(line: Line) -> Facts:
    end = line.views[-1]
    if line.moves[-1].from_stock:
        reach = set(map(end.needs, _PILES))
        for _ in end.hand:
            reach |= {number % TOP_NUMBER + 1 for number in reach if end.holds(number)}
        words = "keeps {} in easy reach for your next stock card"
        return {"next card": an_amount(words, so_many(len(reach), "number"), 0.2 * len(reach))}
    top = target_of(end, end.seat)
    gap = 0 if line.moves[-1].is_play else len(numbers_before(end, top))
    if not gap:
        return {}
    words = f"leaves you {so_many(gap, 'card')} from {your(end)} {top}"
    return {"own way": Fact(words, 1.2 / gap, words)}


def _wilds(line: Line, held: int) -> Fact:
    spent = sum(move.is_play and move.is_wild and not move.from_stock for move in line.moves)
    if spent:
        words = "spends a wild" if spent == 1 else f"spends {so_many(spent, 'wild')}"
        return Fact(words, -2 * spent, f"spends only {so_many(spent, 'wild')}")
    is_kept = held and not (line.moves[-1].is_discard and line.moves[-1].is_wild)
    return Fact(f"keeps your wild{'s' * (held > 1)}", 0) if is_kept else NOTHING


def _hand(line: Line, from_hand: Callable[[Move], bool]) -> Facts:
    played = sum(map(from_hand, line.moves))
    if {HAND_PLAYED_OUT, DREW} <= line.kinds:
        return {"hand": Fact("empties your hand, so that you draw a new one and go on", HEADLINE)}
    if line.moves[-1].is_play:
        if not played:
            return {"hand so far": Fact("leaves your hand whole for what comes next", 0)}
        cards = so_many(played, "card")
        return {"hand so far": an_amount("uses {} from your hand", cards, -0.16 * played)}
    if not played:
        return {"hand": Fact("plays nothing from your hand", 0)}
    cards = so_many(played + 1, "new card")
    return {"hand": an_amount("makes room for {} in your hand", cards, 0.3 * played)}


def race_facts(
    line: Line, wilds: int, from_hand: Callable[[Move], bool],
    shortcut: Callable[[View, list[int]], str],
) -> Facts:  # fmt: skip
    """`shortcut` has words if the next player is sure to get over the gap to their stock card."""
    if line.wins:
        what = "round" if ROUND_BEGAN in line.kinds else "game"
        words = f"plays {your(line.views[0])} last stock card and wins the {what}"
        return {"stock": Fact(words, 10 * HEADLINE)}
    if ROUND_ENDED in line.kinds:
        return {"stock": Fact("ends the round with no winner", 0)}
    facts = _stock(line) | _hand(line, from_hand) | {"wilds": _wilds(line, wilds)}
    return facts | _next_player(line, shortcut) | _own_way(line)
