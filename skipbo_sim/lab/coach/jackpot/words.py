"""Jackpot's moves as a person would say them, and what speaks for and against a line."""

from skipbo_sim.engine.positions.move import Move
from skipbo_sim.engine.positions.view import View
from skipbo_sim.games.jackpot.bots.doors import door_payout
from skipbo_sim.games.jackpot.rules import PURPLE_WORTH
from skipbo_sim.games.jackpot.unit import doors_opened
from skipbo_sim.lab.coach.race import WILD, a_card, named, numbers_before, race_facts, so_many
from skipbo_sim.lab.coach.tutor import Fact, Facts, Line
from skipbo_sim.native.records import unpack
from skipbo_sim.support.wording import counted


def _price(view: View, number: int) -> int:
    return int(view.rules.prices[number - 1])


def _card(move: Move) -> str:
    return "a wild" if move.is_wild else f"the {'Jackpot ' * move.is_jackpot}{move.number}"


def _payment(view: View, move: Move) -> str:
    cost, price = view.cost(move), _price(view, view.needs(move.pile))
    if not move.purple:
        return counted(cost, "chip")
    orange = cost - PURPLE_WORTH * move.purple
    chips = f"{move.purple} purple" + f", {orange} orange" * bool(orange)
    return f"{counted(price, 'chip')} ({chips}{', no change' * (cost > price)})"


def phrase(view: View, move: Move) -> str:
    if not move.is_play:
        return "pass" if move.is_pass else f"discard {_card(move)}"
    needs, card = view.needs(move.pile), _card(move)
    if move.from_stock:
        card = f"{card.replace('a wild', 'the wild')} from the stock"
    play = f"play {card}{f' as the {needs + move.is_buy}' * move.is_wild} on pile {move.pile}"
    if move.is_jackpot:
        play += f", opening door {move.door}"
    return f"buy the {needs} for {_payment(view, move)}, and {play}" if move.is_buy else play


def hangs_on_luck(line: Line, move: Move) -> bool:
    """Once a door is opened, its payout decides whether to stop, and any buy that needs it."""
    if not any(made.is_jackpot for made in line.moves):
        return False
    first, steps = line.views[0], [*line.steps(), (line.views[-1], move)]
    purple = sum(made.purple for _, made in steps)
    orange = sum(view.cost(made) for view, made in steps) - PURPLE_WORTH * purple
    return not move.is_play or purple > first.purple_chips() or orange > first.orange_chips()


def _buys_the_gap(end: View, gap: list[int]) -> str:
    seat = end.next_seat
    top = end.stock_top(seat)
    if gap != [top - 1] or end.chips(seat) < _price(end, top - 1) or not end.rules.buy_held_number:
        return ""
    return f"leaves the next player one card from their {top}, with the chips to buy it"


def _chips(line: Line) -> Facts:
    buys = [(view, move) for view, move in line.steps() if move.is_buy]
    if not buys:
        return {"chips": Fact("spends no chips", 0)}
    spent = sum(view.cost(move) for view, move in buys)
    lost = spent - sum(_price(view, view.needs(move.pile)) for view, move in buys)
    held = line.views[0].chips()
    share = f"{spent} of your {held} chips" if spent < held else "all your chips"
    facts = {"chips": Fact(f"spends {share}", -0.25 * spent)} if spent else {}
    if lost:
        words = f"overpays by {counted(lost, 'chip')}, since a purple one gives no change"
        facts["change"] = Fact(words, -0.3 * lost)
    return facts


def _door(line: Line) -> Facts:
    """Only the first: what it pays changes what the others hold."""
    for view, move in line.steps():
        if move.is_play and move.is_jackpot:
            table = unpack(view._game.engine.table, view._table)
            payout = door_payout(table, move.pile - 1, move.door - 1)
            payout += view.cost(move) * doors_opened(table) / table.rules.doors
            if not payout:
                return {"door": Fact("opens a door with nothing behind it", -0.3)}
            chips = f"{payout:.1f}".removesuffix(".0")
            words = f"opens a door that pays {chips} chip{'s' * (chips != '1')} on average"
            return {"door": Fact(words, min(0.3 * float(chips), 4))}
    return {}


def _discard(view: View, move: Move) -> Fact:
    number, top = move.number, view.stock_top()
    if move.is_wild:
        return Fact("throws away a wild", -3)
    if move.is_jackpot:
        return Fact(f"throws away the Jackpot {number}, which could open a door", -1)
    if view.holds(number) > 1:
        return Fact(f"discards {a_card(number)}, of which you hold another", 1)
    if top != WILD and number in numbers_before(view, top):
        return Fact(f"gives up the {number}, which is on the way to your {named(top)}", -1.5)
    away = len(numbers_before(view, number))
    if not away:
        return Fact(f"gives up the {number}, which fits a pile now", -0.5)
    words = f"discards the {number}, which is {so_many(away, 'card')} from the nearest pile"
    return Fact(words, 0.1 * away)


def facts(line: Line) -> Facts:
    def from_hand(move: Move) -> bool:
        return move.is_play and not move.from_stock

    found = race_facts(line, line.views[0].holds(WILD), from_hand, _buys_the_gap)
    if line.wins:
        return found
    if line.moves[-1].is_discard:
        found["discard"] = _discard(*line.steps()[-1])
    return found | _door(line) | _chips(line)
