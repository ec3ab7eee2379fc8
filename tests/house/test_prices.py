"""A compiled `price` answers for all numbers in one call, and gives what eleven calls would."""

import pytest

import skipbo_sim as sim


def with_a_list_before(view, number):
    sizes = [view.stock_size(seat) for seat in range(1, view.players + 1)]
    return number + 2 if view.stock_size() == min(sizes) else number


def changing_its_locals(view, number, step=2):
    sizes, extra = [view.stock_size()], view.seat
    while number > 3:
        sizes.append(number)
        number, extra = number - step, extra + 1
    return number + extra + len(sizes)


def with_long_loops_and_early_returns(view, number):
    total = 0
    for step in range(view.turn % 5):
        total += step
    if total == 3:
        return 4
    for step in range(2000):
        total += step == number
    return total + number if number > 6 else view.hand_size()


def without_the_number(view, number):
    return view.seat


def without_the_view(view, number):
    return number * 7 % 5


@pytest.mark.parametrize(
    "rule",
    [
        *(with_a_list_before, changing_its_locals, with_long_loops_and_early_returns),
        *(without_the_number, without_the_view),
    ],
)
def test_the_prices_are_those_that_python_gives(rule, capsys, monkeypatch):
    monkeypatch.setattr(rule, "__name__", "price")
    state = sim.new_game("jackpot", 3, house_rules=rule)
    for _ in range(60):  # Past the calls that Python checks.
        view = state.view(state.seat)
        assert list(view.rules.prices) == [rule(view, number) for number in range(1, 12)]
        state = state.apply(view.greedy_move())
    assert "plain Python" not in capsys.readouterr().err


def test_what_it_prints_is_printed_for_each_number(capfd):
    def price(view, number):
        print("asked")
        return number

    state = sim.new_game("jackpot", 3, house_rules=price)
    for _ in range(40):
        capfd.readouterr()
        state = state.apply(state.view(state.seat).greedy_move())
    assert capfd.readouterr().out.count("asked") == 11
