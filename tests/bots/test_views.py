"""What views and moves say, checked against the position in words and what moves do."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from skipbo_sim import InputError
from skipbo_sim.games import NAMES
from skipbo_sim.games.skipbuno.adapters.text import card_words
from tests.support import imagined, opening, random_positions


def seen(name, limit, **rules):
    """Each position of a random game with its mover's view, and a view of the next position."""
    states = list(random_positions(opening(name, seed=3, **rules), 1, limit))
    return [(s, s.view(s.seat), t.view(s.seat)) for s, t in pairwise(states)]


def greedy_views(name, limit):
    state = opening(name, seed=3)
    for _ in range(limit):
        yield state.view(state.seat)
        state = state.apply(state.view(state.seat).greedy_move())


def numeral(number, jackpot=False):
    return "wild" if number == 13 else f"{number}{'J' * jackpot}"


@pytest.mark.parametrize("name", NAMES)
def test_only_the_seat_to_move_has_moves(name):
    state = opening(name)
    assert state.view(1).legal_moves() == state.legal_moves()
    assert state.view(2).legal_moves() == ()
    assert state.view(2).greedy_move() is None
    assert (state.view(4).seat, state.view(4).next_seat, state.view(4).players) == (4, 1, 4)


@pytest.mark.parametrize("name", NAMES)
def test_piles_and_seats_count_from_one(name):
    view = opening(name).view(1)
    for wrong in (0, -1, 5, 10**30):
        with pytest.raises(InputError, match="A pile must be from 1 to"):
            view.needs(wrong)
        with pytest.raises(InputError, match=r"A seat must be from 1 to view\.players"):
            view.hand_size(seat=wrong)
    with pytest.raises(InputError, match=r"pile is a whole number, not 1\.5"):
        view.needs(1.5)


def test_a_misspelt_member_gets_a_suggestion():
    view = opening("jackpot").view(1)
    with pytest.raises(AttributeError, match="Did you mean 'needs'"):
        view.need(1)
    with pytest.raises(AttributeError, match="Did you mean 'is_buy'"):
        _ = view.legal_moves()[0].isbuy


def test_a_views_random_numbers_owe_nothing_to_hidden_cards():
    state = opening("jackpot")
    view, twin = state.view(1), imagined(state, 5).view(1)
    numbers = [view.random() for _ in range(200)]
    assert numbers == [twin.random() for _ in range(200)]
    assert len(set(numbers)) == 200
    assert 0 <= min(numbers) < 0.1 < 0.9 < max(numbers) < 1
    assert {view.random_below(3) for _ in range(50)} == {0, 1, 2}


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("jackpot", [799624, 562184, 868601]),
        ("classic", [24654, 829968, 631307]),
        ("skipbuno", [717943, 813448, 493433]),
    ],
)
def test_outside_a_run_a_position_has_the_same_random_numbers_in_every_release(name, numbers):
    first = opening(name, seed=7)
    later = list(random_positions(first, 0, 12))[-1]
    views = first.view(1), first.view(2), later.view(later.seat)
    assert [view.random_below(10**6) for view in views] == numbers


def test_a_rule_that_changes_no_card_changes_no_random_number():
    one, other = (opening("jackpot", max_turns=turns).view(1) for turns in (500, 600))
    assert one._table != other._table
    assert one.random() == other.random()


def test_rules_read_as_they_were_given():
    rules = opening("skipbuno", starter="winner", hesitate=[0, 0.5, 0, 0]).view(1).rules
    assert (rules.starter, rules.hesitate, rules.rounds) == ("winner", [0, 0.5, 0, 0], 10)


def test_a_jackpot_view_agrees_with_the_position_in_words():
    for _, view, _ in seen("jackpot", 150):
        words = str(view)
        for n in range(1, 5):
            top = numeral(view.stock_top(n), view.stock_top_is_jackpot(n))
            assert f"Pile {n} needs {view.needs(n)};" in words
            assert f"Seat {n}: stock of {view.stock_size(n)} showing {top}," in words
            assert view.chips(n) == view.orange_chips(n) + 5 * view.purple_chips(n)
            paid = view.door_paid(n, 1) + view.door_paid(n, 2)
            assert view.slot_chips(n) == view.slot_entered(n) - paid
        held = words.rpartition(": ")[2].split()
        assert [numeral(n) for n in view.hand] == [card.rstrip("J") for card in held]
        assert all(view.holds(n, jackpot=True) == held.count(f"{n}J") for n in range(1, 13))
        assert sum(view.chips(n) + view.slot_chips(n) for n in range(1, 5)) == 60
        cards = sum(view.stock_size(n) + view.hand_size(n) for n in range(1, 5)) + view.draw_size
        for number in range(1, 14):
            cards += view.set_aside(number) + sum(view.on_pile(n, number) for n in range(1, 5))
        assert cards == 108


def test_a_jackpot_move_agrees_with_its_words_and_its_cost():
    buys = 0
    for state, view, _ in seen("jackpot", 100):
        for move in view.legal_moves():
            card = numeral(move.number, move.is_jackpot)
            play = f"play {card} from {'stock' if move.from_stock else 'hand'} on pile {move.pile}"
            play = f"buy with {move.purple} purple and " * move.is_buy + play
            play += f", door {move.door}" * bool(move.door)
            assert str(move) == (f"discard {card}" if move.is_discard else play)
            if move.is_play:
                after = state.apply(move).view(view.seat)
                entered = after.slot_entered(move.pile) - view.slot_entered(move.pile)
                assert view.cost(move) == entered
                assert not move.is_buy or view.can_afford(move.pile)
                buys += move.is_buy
            if move.door:
                assert after.door_opened_on(move.pile, move.door) == view.turn
                assert after.entered_since_opened(move.pile, move.door) == 0
    assert buys


def test_a_classic_view_follows_the_discards():
    for state, view, _ in seen("classic", 80):
        tops = [view.discard_top(pile) for pile in range(1, 5)]
        assert tops == [[*view.discards(pile), 0][0] for pile in range(1, 5)]
        assert Counter(view.hand) == +Counter({n: view.holds(n) for n in range(1, 14)})
        for move in view.legal_moves():
            after, pile = state.apply(move).view(view.seat), move.discard_pile
            if move.is_discard:
                assert after.discards(pile) == [move.number, *view.discards(pile)]
                assert move == view.discard(move.number, pile)
                continue
            assert move.from_stock + move.from_hand + bool(pile) + move.is_pass == 1
            assert not pile or after.discards(pile) == view.discards(pile)[1:]
            assert move.is_pass or after.needs(move.pile) == view.needs(move.pile) % 12 + 1


def test_a_classic_view_accounts_for_every_card():
    for view in greedy_views("classic", 150):
        seats, piles, cards = range(1, 5), range(1, 5), view.draw_size
        cards += sum(view.stock_size(seat) + view.hand_size(seat) for seat in seats)
        cards += sum(len(view.discards(pile, seat)) for pile in piles for seat in seats)
        for number in range(1, 14):
            cards += view.set_aside(number) + sum(view.on_pile(pile, number) for pile in piles)
        assert cards == 162


def test_a_skipbuno_view_accounts_for_every_card():
    for view in greedy_views("skipbuno", 300):
        assert str(view).endswith(", ".join(map(card_words, view.hand)))
        assert view.uno_pile[-1] == view.uno_top
        assert view.colour_of(view.uno_top) in (view.uno_colour, -1)
        cards = view.draw_size + len(view.uno_pile) + sum(map(view.dead, range(65)))
        cards += sum(view.hand_size(seat) for seat in range(1, 5))
        cards += sum(len(view.pile_cards(pile)) for pile in range(1, 4))
        cards += sum(len(view.group_cards(group)) for group in range(1, view.groups + 1))
        assert cards == 378


def test_a_skipbuno_move_agrees_with_its_words():
    verbs = Counter()
    for view in greedy_views("skipbuno", 300):
        for move in view.legal_moves():
            kinds = {"play": move.is_play, "draw": move.is_draw, "take": move.is_take}
            kinds |= {"swap": move.is_swap, "lay": move.is_lay or move.is_announce}
            (verb,) = [verb for verb, fits in (kinds | {"end": move.is_end}).items() if fits]
            card = f" {card_words(move.card)}" if move.card >= 0 else ""
            assert str(move).startswith(verb + card)
            assert move.on_uno == ("Uno" in str(move))
            for place in ("pile", "group"):
                assert getattr(move, place) == int(
                    [*re.findall(place + r" (\d+)", str(move)), 0][0]
                )
            if move.card >= 0 and not move.is_wild:
                assert move.card == view.card(move.colour, move.face)
            verbs[verb] += 1
    assert len(verbs) == 6
