"""Jackpot's moves as a person would say them, and what speaks for and against a line."""

from skipbo_sim.coach.tutoring.race import (
    FAR,
    WILD,
    a_card,
    distance_words,
    named,
    numbers_before,
    race_facts,
    race_gist,
)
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
from skipbo_sim.engine.events import DREW, TURNED_UP
from skipbo_sim.games.jackpot.bots.doors import door_payout
from skipbo_sim.games.jackpot.payment import most_payable
from skipbo_sim.games.jackpot.rules import PURPLE_WORTH
from skipbo_sim.games.jackpot.unit import doors_opened
from skipbo_sim.native.records import unpack
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.wording import counted, listed

_WORTH_A_HOPE = 0.15  # The share of payouts.


def _price(view: View, number: int) -> int:
    return int(view.rules.prices[number - 1])


def _card(move: Move) -> str:
    return "a wild" if move.is_wild else f"the {'Jackpot ' * move.is_jackpot}{move.number}"


def _payment(view: View, move: Move) -> str:
    cost, price = view.cost(move), _price(view, view.needs(move.pile))
    if not move.purple:
        return counted(cost, "chip") if cost else "nothing"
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
        play += f", {'opening' if view.rules.doors_opened == 1 else 'picking'} door {move.door}"
    return f"buy the {needs} for {_payment(view, move)}, and {play}" if move.is_buy else play


def hangs_on_luck(line: Line, move: Move) -> bool:
    """Once a door is opened, its payout decides whether to stop, and any buy that needs it."""
    if not any(made.is_jackpot for made in line.moves):
        return False
    first, steps = line.views[0], [*line.steps(), (line.views[-1], move)]
    purple = sum(made.purple for _, made in steps)
    orange = sum(view.cost(made) for view, made in steps) - PURPLE_WORTH * purple
    return not move.is_play or purple > first.purple_chips() or orange > first.orange_chips()


def gist(line: Line) -> str:
    words = race_gist(line, phrase(*line.steps()[-1]))
    buys = sum(move.is_buy for move in line.moves[1:-1])
    return words.replace(", and", f" with {so_many(buys, 'buy')}, and", bool(buys))


def _buys_the_gap(end: View, gap: list[int]) -> str:
    seat = end.next_seat
    top = end.stock_top(seat)
    chips = unpack(end._game.engine.table, end._table).seats[seat - 1].chips
    if gap != [top - 1] or most_payable(chips) < _price(end, top - 1):
        return ""
    return f"leaves the next player one card from their {top}, with the chips to buy it"


def _chips(line: Line) -> Facts:
    buys = [(view, move) for view, move in line.steps() if move.is_buy]
    spent, held = sum(view.cost(move) for view, move in buys), line.views[0].chips()
    if not spent:
        return {"chips": Fact(0, "spends no chips") if held else NOTHING, "change": NOTHING}
    lost = spent - sum(_price(view, view.needs(move.pile)) for view, move in buys)
    overpays = f"overpays by {counted(lost, 'chip')}, since a purple one gives no change"
    some = an_amount(-0.25 * spent, f"spends {{}} of your {held} chips", str(spent))
    return {
        "chips": some if spent < held else drawback(some.worth, "spends all your chips"),
        "change": drawback(-0.3 * lost, overpays) if lost else NOTHING,
    }


def _door(line: Line) -> Fact:
    """Only the first: what it pays changes what the others hold. So may house rules."""
    for view, move in line.steps():
        if move.is_play and move.is_jackpot and not view._game.house_rules:
            table = unpack(view._game.engine.table, view._table)
            opened, payout = doors_opened(table), door_payout(table, move.pile - 1, move.door - 1)
            payout += view.cost(move) * opened / table.rules.doors
            opens = "opens a door that pays" if opened == 1 else "opens doors that pay"
            if not payout:
                return drawback(-0.3, f"{opens} nothing")
            chips = f"{payout:.1f}".removesuffix(".0")
            # With more than two doors, `door_payout` ignores some of what earlier payouts say.
            amount = f"{'about ' * (table.rules.doors > 2)}{chips} chip{'s' * (chips != '1')}"
            return an_amount(min(0.4 * payout, 4.9), f"{opens} {{}} on average", amount)
    return NOTHING


def _discard(view: View, move: Move) -> Fact:
    number = move.number
    if move.is_wild:
        return drawback(-3, "throws away a wild")
    if view.holds(number) > 1:
        return Fact(1.3, f"discards a spare {number}")
    if number == view.stock_top():
        return Fact(0.1, f"discards {a_card(number)}, which your stock offers too")
    away, *others = (len(numbers_before(view, card)) for card in (number, *view.hand))
    card = f"the {number}, which {distance_words(view, number)}"
    if away >= FAR:
        return Fact(0.16 * (away - FAR), f"gets rid of {card}")
    is_farthest = away == max(others) and sorted(others)[-2:] != [away, away] and away
    merit = f"discards the {number}, your card that is farthest from a pile" if is_farthest else ""
    return Fact(0.16 * (away - FAR), merit, f"gives up {card}")


def _way_to_stock(view: View, move: Move) -> Fact:
    way, goal = numbers_before(view, view.stock_top()), f"on the way to your {view.stock_top()}"
    held = [number for number in way if view.holds(number)]
    if move.number in held and view.holds(move.number) == 1:
        return drawback(-1.5, f"gives up the {move.number}, which is {goal}")
    if held:
        return Fact(0, f"keeps the {listed(held)}, which {'are' if held[1:] else 'is'} {goal}")
    return NOTHING


def _jackpot_cards(view: View, move: Move) -> Fact:
    if move.is_jackpot:
        return drawback(-1.2, f"throws away the Jackpot {move.number}, which could open a door")
    held = sum(view.holds(number, True) for number in range(1, WILD))
    return Fact(0, f"keeps your Jackpot card{'s' * (held > 1)}") if held else NOTHING


def _hope(line: Line) -> Facts:
    """What may follow, once a door has paid."""
    wins = [one.wins for one in line.endings]
    reaches = [one.moves[-1].from_stock for one in line.endings]
    card = f"the {named(line.views[0].stock_top())} on your stock"
    for worth, reached, may, will in (
        (HEADLINE + 1, wins, "can win the game in this turn", "wins the game in this turn"),
        (HEADLINE, reaches, f"goes on to {card}", f"goes on to {card}"),
    ):
        if sum(reached) > _WORTH_A_HOPE * len(reached):
            words = f"very likely {will}" if all(reached) else f"{may}, if the door pays enough"
            return {"stock": Fact(worth, words)}
    return {}


def facts(line: Line) -> Facts:
    def from_hand(move: Move) -> bool:
        return move.is_play and not move.from_stock

    found = race_facts(line, from_hand, _buys_the_gap)
    if line.wins:
        is_paid = any(move.is_jackpot and not move.from_stock for move in line.moves)
        is_paid &= not line.kinds & {DREW, TURNED_UP}
        worth, words, _ = found["stock"]
        return {"stock": Fact(worth, words + ", whatever the door pays" * is_paid)}
    if line.moves[-1].is_discard:
        topics = {"way": _way_to_stock, "jackpot cards": _jackpot_cards, "discard": _discard}
        found |= {topic: fact(*line.steps()[-1]) for topic, fact in topics.items()}
        if found["way"].fault or found["jackpot cards"].fault:  # That names the card already.
            found["discard"] = found["discard"]._replace(fault="")
    return found | _hope(line) | {"door": _door(line)} | _chips(line)
