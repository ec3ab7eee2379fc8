"""What can be said of a line in any race to empty a stock onto piles that count up to 12."""

from collections.abc import Callable

from skipbo_sim.engine.events import DREW, HAND_PLAYED_OUT
from skipbo_sim.engine.positions.move import Move
from skipbo_sim.engine.positions.view import View
from skipbo_sim.lab.coach.tutor import HEADLINE, Fact, Facts, Line
from skipbo_sim.support.wording import counted

TOP_NUMBER, WILD = 12, 13
PILES = range(1, 5)
_IN_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def so_many(count: int, noun: str) -> str:
    """As in "two cards". A digit would read as a card."""
    words = counted(count, noun)
    return f"{_IN_WORDS[count]} {words.partition(' ')[2]}" if count < len(_IN_WORDS) else words


def a_card(number: int) -> str:
    return "a wild" if number == WILD else f"an {number}" if number in (8, 11) else f"a {number}"


def named(number: int) -> str:
    return "wild" if number == WILD else str(number)


def numbers_before(view: View, number: int) -> list[int]:
    """Those that the nearest pile must take first."""
    start = min(map(view.needs, PILES), key=lambda needs: (number - needs) % TOP_NUMBER)
    return [(start + step - 1) % TOP_NUMBER + 1 for step in range((number - start) % TOP_NUMBER)]


def _stock(line: Line) -> Fact | None:
    last, top, before = line.moves[-1], line.views[0].stock_top(), len(line.moves) - 1
    if line.wins:
        return Fact("plays your last stock card and wins the game", 10 * HEADLINE)
    if last.from_stock:
        way = f"reaches the {named(top)} on your stock in {so_many(before + 1, 'move')}"
        return Fact(way if before else f"plays the {named(top)} off your stock", HEADLINE + 1)
    return None if last.is_play else Fact(f"leaves the {named(top)} on your stock", 0)


def _next_player(end: View, shortcut: Callable[[View, list[int]], str]) -> Fact | None:
    top = end.stock_top(end.next_seat)
    if top == WILD:
        return None
    gap = numbers_before(end, top)
    if not gap:
        return Fact(f"lets the next player play their {top} at once", -4)
    if words := shortcut(end, gap):
        return Fact(words, -3.5)
    words = f"leaves the next player {so_many(len(gap), 'card')} from their {top}"
    return Fact(words, -2.5 / len(gap))


def _wilds(line: Line, held: int) -> Fact | None:
    spent = sum(move.is_play and move.is_wild and not move.from_stock for move in line.moves)
    if spent:
        return Fact(f"spends {'a wild' if spent == 1 else so_many(spent, 'wild')}", -2 * spent)
    if held and not (line.moves[-1].is_discard and line.moves[-1].is_wild):
        return Fact(f"keeps your wild{'s' * (held > 1)}", 0)
    return None


def _hand(line: Line, from_hand: Callable[[Move], bool]) -> Fact | None:
    played = sum(map(from_hand, line.moves))
    if {HAND_PLAYED_OUT, DREW} <= line.kinds:
        return Fact("empties your hand, so that you draw a new one and go on", HEADLINE)
    if line.moves[-1].is_play:
        return (
            Fact(f"uses {so_many(played, 'card')} from your hand", -0.1 * played)
            if played
            else None
        )
    if not played:
        return Fact("plays nothing from your hand", 0)
    return Fact(f"makes room for {so_many(played + 1, 'new card')} in your hand", 0.3 * played)


def race_facts(
    line: Line, wilds: int, from_hand: Callable[[Move], bool],
    shortcut: Callable[[View, list[int]], str],
) -> Facts:  # fmt: skip
    """`shortcut` has words if the next player is sure to get over the gap to their stock card."""
    end, facts = line.views[-1], {"stock": _stock(line)}
    if not line.wins:
        facts |= {"hand": _hand(line, from_hand), "wilds": _wilds(line, wilds)}
    if not line.moves[-1].is_play:
        facts["next player"] = _next_player(end, shortcut)
        if end.stock_top() != WILD and (gap := len(numbers_before(end, end.stock_top()))):
            words = f"leaves you {so_many(gap, 'card')} from your {end.stock_top()}"
            facts["own way"] = Fact(words, 0.8 / gap)
    return {topic: fact for topic, fact in facts.items() if fact}
