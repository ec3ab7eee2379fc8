"""Hints and their words. Each claim is held against what happens in the real game."""

import itertools
import re
from types import SimpleNamespace

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.coach.hint import hint
from skipbo_sim.coach.judge import Judge
from skipbo_sim.coach.lines import follow
from skipbo_sim.coach.position import position_of
from skipbo_sim.coach.tutor import phrase, tutor_of
from skipbo_sim.games import NAMES
from tests.support import imagined, opening, random_positions

WILD, FOUR = 13, (1, 2, 3, 4)
COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
COLOURS = ["red", "yellow", "green", "blue"]


def positions(state, count):
    """From games of good play with some random moves."""
    generator, first = np.random.default_rng(0), state
    for _ in range(count):
        yield state
        moves = state.legal_moves()
        is_careless = generator.random() < 0.3
        state = state.apply(
            moves[generator.integers(len(moves))]
            if is_careless
            else state.view(state.seat).ask("master")
        )
        state = imagined(first, int(generator.integers(99))) if state.is_over else state


def really_played(state, moves):
    seat, views = state.seat, []
    for move in moves:
        assert state.seat == seat
        views.append(state.view(seat))
        state = state.apply(move)
    end = state.view(seat)
    return SimpleNamespace(
        first=views[0],
        last=views[-1],
        end=end,
        move=moves[-1],
        moves=moves,
        views=views,
        state=state,
    )


def gap(view, number):
    return 0 if number == WILD else min((number - view.needs(pile)) % 12 for pile in FOUR)


def theirs(t):
    return t.end.stock_top(t.end.next_seat)


def their_gap(t, count, top):
    return (gap(t.end, top), top) == (count, theirs(t))


def is_on_the_way(t, number):
    return 0 < (t.last.stock_top() - number) % 12 <= gap(t.last, t.last.stock_top())


def wilds(view):
    has_discards = "discards" in dir(view)
    return view.holds(WILD) + sum(view.discards(at).count(WILD) for at in FOUR if has_discards)


def wilds_spent(t):
    return (
        wilds(t.first)
        - wilds(t.last)
        + (t.move.is_play and t.move.is_wild and not t.move.from_stock)
    )


def from_hand(t):
    return (
        t.first.hand_size()
        - (t.end if t.move.from_stock else t.last).hand_size()
        + (t.move.is_play and not t.move.from_stock)
    )


def spent(t):
    return [e for e in t.end.history[len(t.first.history) :] if e.kind == "bought"]


def under(t):
    return t.last.discard_top(t.move.discard_pile)


def reaches_stock_from_discards(state):
    """By any order of plays from the discard piles."""
    moves = [m for m in state.legal_moves() if m.is_play and not m.from_hand]
    return any(m.from_stock or reaches_stock_from_discards(state.apply(m)) for m in moves)


def in_easy_reach(t):
    def is_reached(number):
        ways = (range(n, n + (number - n) % 12) for n in map(t.end.needs, FOUR))
        return any(all(t.end.holds((n - 1) % 12 + 1) for n in way) for way in ways)

    return sum(map(is_reached, range(1, 13)))


def mean_payout(t):
    view, move = next(pair for pair in zip(t.views, t.moves, strict=True) if pair[1].door)
    worlds = [view.imagine().apply(move).view(view.seat) for _ in range(60)]
    paid = [after.chips() - view.chips() + view.cost(move) for after in worlds]
    return pytest.approx(np.mean(paid), abs=0.06 + 5 * np.std(paid) / 60**0.5)


def can_reach_stock(t):
    """After these moves, by any plays, in some of the games that fit the view."""

    def reaches(state):
        plays = [m for m in state.legal_moves() if m.is_play]
        goes_on = state.view(state.seat).hand_size() > 1
        return any(m.from_stock for m in plays) or any(
            reaches(state.apply(m)) for m in plays if goes_on
        )

    return any(reaches(really_played(t.first.imagine(), t.moves).state) for _ in range(40))


def stock_falls(t):
    return t.end.stock_size() == t.first.stock_size() - 1


# A # is a number, in digits or in words, or a wild.
RACE = {
    "plays your last stock card and wins the game": lambda t: t.state.winner == t.first.seat,
    "plays the # off your stock": lambda t, n: stock_falls(t) and n == t.first.stock_top(),
    "reaches the # on your stock in # moves": lambda t, n, k: (
        stock_falls(t) and (n, k) == (t.first.stock_top(), len(t.moves))
    ),
    "holds back the # on your stock": lambda t, n: (
        not stock_falls(t) and t.last.play_stock().number == n
    ),
    "doesn't reach your #": lambda t, n: not t.last.play_stock() and t.end.stock_top() == n,
    "brings the next player to # cards? from their #": lambda t, k, n: (
        their_gap(t, k, n) and k < gap(t.first, n)
    ),
    "sets up the next player's #": lambda t, n: their_gap(t, 0, n) and gap(t.first, n),
    "lets the next player play their # at once": lambda t, n: (
        t.state.view(t.state.seat).play_stock().number == n
    ),
    "blocks the next player, who ends up # cards? from their #": lambda t, k, n: (
        their_gap(t, k, n) and k > gap(t.first, n)
    ),
    "leaves the next player # cards? from their #": their_gap,
    "leaves you # cards? from your #": lambda t, k, n: (k, n) == (gap(t.end, n), t.end.stock_top()),
    "keeps # numbers? in easy reach for your next stock card": lambda t, k: k == in_easy_reach(t),
    "spends a wild": lambda t: wilds_spent(t) == 1,
    "spends # wilds?": lambda t, k: wilds_spent(t) == k,
    "keeps your wilds?": lambda t: wilds(t.first) and not wilds_spent(t),
    "empties your hand, so that you draw a new one and go on": lambda t: (
        t.last.hand_size() == 1 and t.end.hand and t.state.seat == t.end.seat
    ),
    "leaves your hand whole for what comes next": lambda t: t.end.hand == t.first.hand,
    "uses # cards? from your hand": lambda t, k: k == from_hand(t),
    "plays nothing from your hand": lambda t: not from_hand(t),
    "makes room for # new cards in your hand": lambda t, k: (
        k == t.first.hand_size() - t.end.hand_size()
    ),
}
JACKPOT = RACE | {
    "can win the game in this turn, if the door pays enough": lambda t: (
        t.first.stock_size() == 1 and can_reach_stock(t)
    ),
    "can reach the # on your stock, if the door pays enough": lambda t, n: (
        t.first.stock_top() == n and can_reach_stock(t)
    ),
    "leaves the next player one card from their #, with the chips to buy it": lambda t, n: (
        t.state.view(t.state.seat).buy_for_stock().number == n
    ),
    "spends no chips": lambda t: not sum(e.amount for e in spent(t)),
    "spends all your chips": lambda t: sum(e.amount for e in spent(t)) == t.first.chips(),
    "spends # of your # chips": lambda t, k, n: (
        (k, n) == (sum(e.amount for e in spent(t)), t.first.chips())
    ),
    "overpays by # chips?, since a purple one gives no change": lambda t, k: (
        k == sum(e.amount - t.first.rules.prices[e.card - 1] for e in spent(t))
    ),
    "opens (?:a door that pays|doors that pay) nothing": lambda t: mean_payout(t) == 0,
    "opens (?:a door that pays|doors that pay) # chips? on average": lambda t, k: (
        mean_payout(t) == k
    ),
    "throws away a wild": lambda t: t.end.holds(WILD) < t.last.holds(WILD),
    "discards an? #, of which you hold another": lambda t, n: 0 < t.end.holds(n) < t.last.holds(n),
    "gives up the #, which fits a pile now": lambda t, n: n == t.move.number and not gap(t.end, n),
    "(?:gives up|gets rid of) the #, which is # cards? from the nearest pile": lambda t, n, k: (
        (n, k) == (t.move.number, gap(t.end, n))
    ),
    "gives up the #, which is on the way to your #": lambda t, n, _: (
        is_on_the_way(t, n) and not t.end.holds(n)
    ),
    "keeps the (?:#, )*(?:# and )?#, which (?:is|are) on the way to your #": lambda t, *ns: all(
        is_on_the_way(t, n) and t.end.holds(n) for n in ns[:-1]
    ),
    "throws away the Jackpot #, which could open a door": lambda t, n: (
        t.end.holds(n, True) < t.last.holds(n, True)
    ),
    "keeps your Jackpot cards?": lambda t: (
        not t.move.is_jackpot and any(t.end.holds(n, True) for n in range(1, 13))
    ),
}
CLASSIC = RACE | {
    "lets the next player reach their # from their discard piles alone": lambda t, n: (
        n == theirs(t) and reaches_stock_from_discards(t.state)
    ),
    "gives the # a discard pile of its own, so that it covers nothing": lambda t, n: (
        not under(t) and n == t.move.number
    ),
    "uses up an empty discard pile for the #": lambda t, n: (
        t.end.discards(t.move.discard_pile) == [n]
    ),
    "puts the # on another #, where it hides nothing new": lambda t, n, m: (
        n == m == under(t) == t.move.number
    ),
    "buries a wild under the #": lambda t, n: (under(t), t.move.number) == (WILD, n),
    "parks a wild on top of an? #": lambda t, n: (under(t), t.move.number) == (n, WILD),
    "covers an? # that is on the way to your #": lambda t, n, _: (
        under(t) == n and is_on_the_way(t, n)
    ),
    "puts the # on an? #, so that they come off in order": lambda t, n, m: n + 1 == m == under(t),
    "covers an? # with the #(?:, which piles need earlier)?": lambda t, m, n: (
        t.move.number == n < m == under(t)
    ),
    "buries an? # under the higher #": lambda t, m, n: t.move.number == n > m == under(t),
    "clears # cards? off your discard piles": lambda t, k: (
        k == sum(m.is_play and m.discard_pile > 0 for m in t.moves)
    ),
}


def news(t, kind):
    return [event for event in t.end.history[len(t.first.history) :] if event.kind == kind]


def goes_out(t, number):
    return (t.end.rounds_won(), t.first.round) == (t.first.rounds_won() + 1, number)


def loses_turn(t, seat, cards):
    is_stopped = [e.seat for e in news(t, "turn_lost")] == [seat] or t.end.must_draw
    return is_stopped and t.last.hand_size(seat) == cards


def points(t):
    return sum(map(t.end.points_of, t.end.hand))


def share_of_outs(t):
    outs, tries = 0, 60
    for state in (t.last.imagine().apply("draw") for _ in range(tries)):
        while state.turn == t.state.turn and not state.is_over:
            state = state.apply(state.view(state.seat).ask("planner"))
        outs += state.view(t.last.seat).rounds_won() > t.last.rounds_won()
    return pytest.approx(100 * outs / tries, abs=25)


SKIPBUNO = {
    "plays all # of your cards and wins round #": lambda t, k, n: (
        goes_out(t, n) and k == len(t.first.hand)
    ),
    "(?:plays|takes a card with which you play) your whole hand and wins round #": goes_out,
    "brings a new card, and you can still play after it": lambda t: (
        len(t.end.hand) == len(t.last.hand) + 1 and t.state.seat == t.end.seat
    ),
    "brings a new card, and #% of the cards .* let you go out in this turn": lambda t, k: (
        k == share_of_outs(t)
    ),
    "lets you go out whichever card comes": lambda t: share_of_outs(t) == 100,
    "costs you your turn and # more cards": lambda t, k: (
        len(t.end.hand) == len(t.first.hand) + k and t.state.seat != t.end.seat
    ),
    "passes on the # cards that you would draw": lambda t, k: (
        t.first.must_draw == k and len(t.end.hand) < len(t.first.hand)
    ),
    "gives up your draw, which must come before any play": lambda t: (
        t.first.draw() and not t.last.draw()
    ),
    r"leaves you holding # cards \(# points\)": lambda t, k, n: (
        (k, n) == (len(t.end.hand), points(t))
    ),
    r"leaves you holding .* \(# points\)": lambda t, n: len(t.end.hand) <= 3 and n == points(t),
    "gains you a wild": lambda t: t.end.holds(t.end.WILD) > t.first.holds(t.end.WILD),
    "spends # wilds?": lambda t, k: k == t.first.holds(t.end.WILD) - t.end.holds(t.end.WILD),
    "keeps your wilds?": lambda t: t.end.holds(t.end.WILD) == t.first.holds(t.end.WILD) > 0,
    "lays your phase, which opens every group to you": lambda t: news(t, "announced"),
    "keeps # action cards?, which only the Uno pile takes": lambda t, k: (
        k == sum(t.end.points_of(card) == 15 for card in t.end.hand)
    ),
    "(?:aims a Draw 2 at|skips) seat #, who holds # cards?": loses_turn,
    "gives the turn to seat #, who holds # cards?": lambda t, seat, k: (
        (seat, k) == (t.state.seat, t.end.hand_size(seat))
    ),
    "leaves the Uno pile #, a colour in which you hold # cards?": lambda t, colour, k: (
        colour == t.end.uno_colour
        and k == sum(t.end.colour_of(card) == colour for card in t.end.hand)
    ),
}
NUMBERS = {word: at for words in (COUNTS, COLOURS) for at, word in enumerate(words)} | {
    "wild": WILD
}


def check(claims, words, turn):
    """The claim that the words make."""
    for pattern, holds in claims.items():
        number = rf"([\d.]+|{'|'.join(NUMBERS)})"
        if found := re.fullmatch(
            pattern.replace("#", number), words.replace("only ", "", "only the Uno" not in words)
        ):
            numbers = [
                NUMBERS[n] if n in NUMBERS else float(n) if "." in n else int(n)
                for n in filter(None, found.groups())
            ]
            assert holds(turn, *numbers), f"{words}\n{turn.moves}\n{turn.first}"
            return pattern
    raise AssertionError(f"Nothing checks: {words}")


@pytest.mark.parametrize(
    ("name", "players", "rules", "claims"),
    [
        ("jackpot", 3, {"stock_size": [4, 6, 5]}, JACKPOT),
        (
            "jackpot",
            2,
            {
                "prices": [0, 3, 3, 3, 2, 2, 2, 6, 6, 17, 1],
                "doors": 3,
                "doors_opened": 2,
                "hand_size": [6, 4],
                "discard_wilds": False,
            },
            JACKPOT,
        ),
        ("classic", 2, {"stock_size": 8}, CLASSIC),
        ("skipbuno", 4, {"stack_draw_two": True, "uno_plays_per_turn": 6}, SKIPBUNO),
    ],
    ids=["jackpot", "jackpot with other prices", "classic", "skipbuno"],
)
def test_all_that_is_said_of_a_line_is_true(name, players, rules, claims):
    first, made, generator = (
        opening(name, players, seed=5, **rules),
        set(),
        np.random.default_rng(1),
    )
    judge, tutor = Judge(first.view(1), "master"), tutor_of(first._game)
    for state in positions(first, 200):
        view, legal = state.view(state.seat), state.legal_moves()
        for move in {judge.move(view), legal[generator.integers(len(legal))]}:
            line = follow(view, move, judge)
            turn = really_played(state, line.moves)
            for fact in tutor.facts(line).values():
                made |= {
                    check(claims, words, turn)
                    for words in {fact.words, fact.by_comparison}
                    if words
                }
    assert len(made) > 0.7 * len(claims)


@pytest.mark.parametrize("name", NAMES)
def test_a_hint_is_legal_in_order_and_blind_to_hidden_cards(name):
    for state in itertools.islice(positions(opening(name), 120), 0, None, 6):
        found, other = hint(state.view(state.seat)), imagined(state, 7)
        assert other != state and hint(other.view(state.seat)) == found
        chances = [one.chance for one in found.moves]
        assert (
            chances == sorted(chances, reverse=True) and found.turn[0].move == found.moves[0].move
        )
        for world, one in itertools.product((state, other), found.moves):
            really_played(world, [step.move for step in one.turn])
            assert re.fullmatch(r"[A-Z][^.]*(\.\d[^.]*)?\.", one.reason)


@pytest.mark.parametrize("name", NAMES)
def test_different_moves_have_different_phrases(name):
    for state in random_positions(opening(name), 2, 150):
        moves = state.legal_moves()
        assert len({phrase(state.view(1), move) for move in moves}) == len(moves)


TABLE = {
    "hand": "wild 9 6J",
    "piles": [{"needs": 4}, {"needs": 6}, {"needs": 11}, {"needs": 11}],
    "seats": [
        {"stock_top": 7, "stock_size": 1, "orange": 4, "purple": 1},
        {"stock_top": 11, "stock_size": 1, "orange": 4, "purple": 1},
    ],
}


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (
            "buy with 0 purple and play wild from hand on pile 1",
            "Buy the 4 for 4 chips, and play a wild as the 5 on pile 1",
        ),
        (
            "buy with 1 purple and play wild from hand on pile 1",
            "Buy the 4 for 4 chips (1 purple, no change), and play a wild as the 5 on pile 1",
        ),
        (
            "buy with 1 purple and play 7 from stock on pile 2",
            "Buy the 6 for 6 chips (1 purple, 1 orange), and play the 7 from the stock on pile 2",
        ),
        ("play 6J from hand on pile 2, door 2", "Play the Jackpot 6 on pile 2, opening door 2"),
    ],
)
def test_a_move_as_a_person_would_say_it(move, words):
    state = position_of(TABLE)
    assert phrase(state.view(1), {str(m): m for m in state.legal_moves()}[move]) == words


def test_a_hint_finds_the_win_and_is_only_for_the_mover():
    state = position_of(TABLE)
    best = hint(state.view(1)).moves[0]
    assert (best.chance, best.reason) == (1, "Plays your last stock card and wins the game.")
    assert really_played(state, [step.move for step in best.turn]).state.winner == 1
    with pytest.raises(sim.InputError, match="Seat 2 is not to move"):
        hint(state.view(2))


GAMBLE = {
    "hand": "3J 9",
    "piles": [{"needs": 3, "orange": 2}, *[{"needs": 11, "orange": 0}] * 3],
    "seats": [
        {"stock_top": 5, "stock_size": 1, "orange": 3, "purple": 0},
        {"stock_top": "wild", "stock_size": 1, "orange": 1, "purple": 0},
    ],
    "rules": {"slot_chips": 0, "orange_chips": 3, "purple_chips": 0},
}


def test_a_win_that_needs_a_door_to_pay_is_not_called_sure():
    """One chip is lacking, and two lie behind two doors: a win three times in four."""
    best = hint(position_of(GAMBLE).view(1)).moves[0]
    assert best.move.is_jackpot and len(best.turn) == 1 and 0.55 < best.chance < 0.95
    assert best.reason.startswith("Can win the game in this turn, if the door pays enough")
