"""Hints and their words. Each claim is held against what happens in the real game."""

import itertools
import re
from types import SimpleNamespace

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.bots.players import read_player, seated
from skipbo_sim.coach.hint import hint, why_worse
from skipbo_sim.coach.judging.lines import facts_of, played_on
from skipbo_sim.coach.position import position_of
from skipbo_sim.coach.tutoring import reasons
from skipbo_sim.coach.tutoring.tutor import chance_words, in_full, phrase, sentences_for
from skipbo_sim.games import NAMES
from skipbo_sim.native.records import editable
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State
from skipbo_sim.positions.steps import steps_of
from tests.coach.positions import TABLES, positions
from tests.support import imagined, opening, random_positions

WILD, FOUR = 13, (1, 2, 3, 4)
COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
COLOURS = ["red", "yellow", "green", "blue"]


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


def side(view, seat):
    has_partners = getattr(view.rules, "partners", False)
    return [seat, (seat - 1 + view.players // 2) % view.players + 1][: 1 + has_partners]


def is_target(view, seat, whose, top):
    """`whose` is 1 for the partner's. No stock card of the side may be nearer."""
    tops = [view.stock_top(one) for one in side(view, seat)]
    return tops[whose] == top and gap(view, top) == min(gap(view, one) for one in tops if one)


def least_gap(view, seat):
    return min(gap(view, view.stock_top(one)) for one in side(view, seat) if view.stock_top(one))


def their_gap(t, count, whose, top):
    return is_target(t.end, t.end.next_seat, whose, top) and gap(t.end, top) == count


def is_on_the_way(t, number, whose, top):
    is_before = 0 < (top - number) % 12 <= gap(t.last, top)
    return is_before and is_target(t.last, t.last.seat, whose, top)


def discards(view, seats):
    return [view.discards(at, s) for s in seats for at in FOUR if "discards" in dir(view)]


def wilds(view, seats):
    return view.holds(WILD) + sum(pile.count(WILD) for pile in discards(view, seats))


def wilds_spent(t):
    seats = side(t.first, t.first.seat)
    last = t.move.is_play and t.move.is_wild and not t.move.from_stock
    return wilds(t.first, seats) - wilds(t.last, seats) + last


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
    """Builds on each pile in every way."""

    def reached(needs, piles):
        yield needs
        for at, pile in enumerate(piles):
            if pile[:1] == [needs]:
                yield from reached(needs % 12 + 1, [*piles[:at], pile[1:], *piles[at + 1 :]])

    piles = [[card] for card in t.end.hand] + discards(t.end, side(t.end, t.end.seat))
    return len({n for at in FOUR for n in reached(t.end.needs(at), piles) if t.end.in_deck(n)})


def mean_payout(t):
    view, move = next(pair for pair in zip(t.views, t.moves, strict=True) if pair[1].door)
    worlds = [view.imagine().apply(move).view(view.seat) for _ in range(60)]
    paid = [after.chips() - view.chips() + view.cost(move) for after in worlds]
    return pytest.approx(np.mean(paid), abs=0.06 + 5 * np.std(paid) / 60**0.5)


def share_that_reaches_stock(t):
    """After these moves, by any plays, of the games that fit the view."""

    def reaches(state):
        plays = [m for m in state.legal_moves() if m.is_play]
        goes_on = state.view(state.seat).hand_size() > 1
        return any(m.from_stock for m in plays) or any(
            reaches(state.apply(m)) for m in plays if goes_on
        )

    return np.mean([reaches(really_played(t.first.imagine(), t.moves).state) for _ in range(40)])


def stock_falls(t, whose, top):
    seat = side(t.first, t.first.seat)[whose]
    return (t.end.stock_size(seat), top) == (t.first.stock_size(seat) - 1, t.first.stock_top(seat))


def stock_moves(view):
    moves = (move for move in view.legal_moves() if not getattr(move, "is_buy", False))
    return [move.number for move in moves if move.from_stock]


def has_won(t):
    return t.state.winner in side(t.first, t.first.seat)


def spares(t, number):
    return t.end.holds(number) + [t.end.discard_top(at) for at in FOUR].count(number)


def is_away(t, number, count):
    return (number, count) == (t.move.number, gap(t.end, number))


# A # is a number, in digits or in words, or a wild. A ~ is 1 for "partner's", and else 0.
RACE = {
    "plays your (?:side's )?last stock card and wins the game": has_won,
    "plays the # off your ~stock": lambda t, n, p: stock_falls(t, p, n),
    "reaches the # on your ~stock in # moves": lambda t, n, p, k: (
        stock_falls(t, p, n) and t.moves[k - 1].from_stock
    ),
    "holds back your ~#": lambda t, p, n: (
        is_target(t.end, t.end.seat, p, n) and n in stock_moves(t.last)
    ),
    "doesn't reach your ~#": lambda t, p, n: (
        is_target(t.end, t.end.seat, p, n) and not stock_moves(t.last)
    ),
    "brings the next player to # cards? from their ~#": lambda t, k, p, n: (
        their_gap(t, k, p, n) and k < least_gap(t.first, t.first.next_seat)
    ),
    "brings the next player right up to their ~#": lambda t, p, n: (
        their_gap(t, 0, p, n) and gap(t.first, n)
    ),
    "lets the next player play their ~# at once": lambda t, p, n: (
        their_gap(t, 0, p, n) and n in stock_moves(t.state.view(t.state.seat))
    ),
    "blocks the next player, who ends up # cards? from their ~#": lambda t, k, p, n: (
        their_gap(t, k, p, n) and k > least_gap(t.first, t.first.next_seat)
    ),
    "(?:leaves|keeps) the next player # cards? from their ~#": their_gap,
    "leaves you # cards? from your ~#": lambda t, k, p, n: (
        is_target(t.end, t.end.seat, p, n) and k == gap(t.end, n)
    ),
    "keeps # numbers? in easy reach for the next stock card": lambda t, k: (
        k == in_easy_reach(t) and news(t, "turned_up")[-1].card > 0
    ),
    "leaves the piles as they are, which brings nobody nearer to a stock card": lambda t: all(
        t.first.needs(pile) == t.end.needs(pile) for pile in FOUR
    ),
    "spends # wilds?": lambda t, k: wilds_spent(t) == k,
    "keeps your wilds?": lambda t: wilds(t.end, [t.end.seat]) and not wilds_spent(t),
    "empties your hand, which brings a new one in this turn": lambda t: (
        t.last.hand_size() == 1 and t.end.hand and t.state.seat == t.end.seat
    ),
    "leaves your hand whole for what comes next": lambda t: t.end.hand == t.first.hand,
    "uses # cards? from your hand": lambda t, k: k == from_hand(t),
    "plays nothing from your hand": lambda t: not from_hand(t),
    "makes room for # (?:new )?cards? in your hand": lambda t, k: (
        k == t.first.hand_size() - t.end.hand_size()
    ),
    "discards a spare #": lambda t, n: 0 < t.end.holds(n) < t.last.holds(n),
}
JACKPOT = RACE | {
    "plays your last stock card and wins the game, whatever the door pays": lambda t: all(
        really_played(t.first.imagine(), t.moves).state.winner == t.first.seat for _ in range(20)
    ),
    "can win the game in this turn, if the door pays enough": lambda t: (
        t.first.stock_size() == 1 and share_that_reaches_stock(t) > 0
    ),
    "goes on to the # on your stock, if the door pays enough": lambda t, n: (
        t.first.stock_top() == n and share_that_reaches_stock(t) > 0
    ),
    "very likely wins the game in this turn": lambda t: (
        t.first.stock_size() == 1 and share_that_reaches_stock(t) > 0.75
    ),
    "very likely goes on to the # on your stock": lambda t, n: (
        t.first.stock_top() == n and share_that_reaches_stock(t) > 0.75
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
    "opens (?:a door that pays|doors that pay) (?:about )?# chips? on average": lambda t, k: (
        mean_payout(t) == k
    ),
    "throws away a wild": lambda t: t.end.holds(WILD) < t.last.holds(WILD),
    "discards an? #, which your stock offers too": lambda t, n: (
        n == t.move.number == t.end.stock_top()
    ),
    "discards the #, your card that is farthest from a pile": lambda t, n: (
        n == t.move.number and all(gap(t.end, card) < gap(t.end, n) for card in t.end.hand)
    ),
    "gives up the #, which fits a pile now": lambda t, n: is_away(t, n, 0),
    "(?:gives up|gets rid of) the #, which is # cards? from the nearest pile": is_away,
    "gives up the #, which is on the way to your #": lambda t, n, top: (
        is_on_the_way(t, n, 0, top) and not t.end.holds(n)
    ),
    "keeps the (?:#, )*(?:# and )?#, which (?:is|are) on the way to your #": lambda t, *ns: all(
        is_on_the_way(t, n, 0, ns[-1]) and t.end.holds(n) for n in ns[:-1]
    ),
    "throws away the Jackpot #, which could open a door": lambda t, n: (
        t.end.holds(n, True) < t.last.holds(n, True)
    ),
    "keeps your Jackpot cards?": lambda t: (
        not t.move.is_jackpot and any(t.end.holds(n, True) for n in range(1, 13))
    ),
}
CLASSIC = RACE | {
    "plays your (?:side's )?last stock card and wins the round": lambda t: (
        t.end.score() > t.first.score() and not t.state.is_over
    ),
    "lets the next player reach their ~# from discard piles alone": lambda t, p, n: (
        is_target(t.end, t.state.seat, p, n) and reaches_stock_from_discards(t.state)
    ),
    "gives the # a discard pile of its own, so that it covers nothing": lambda t, n: (
        not under(t) and n == t.move.number
    ),
    "uses up an empty discard pile for the #": lambda t, n: (
        t.end.discards(t.move.discard_pile) == [n]
    ),
    "keeps a discard pile empty": lambda t: [] in discards(t.end, [t.end.seat]),
    "puts the # on another #, where it hides nothing new": lambda t, n, m: (
        n == m == under(t) == t.move.number
    ),
    "puts away the #, which is # cards from the nearest pile": is_away,
    "buries a wild under the #": lambda t, n: (under(t), t.move.number) == (WILD, n),
    "parks a wild on top of an? #": lambda t, n: (under(t), t.move.number) == (n, WILD),
    "covers an? # that is on the way to your ~#": lambda t, n, p, top: (
        under(t) == n and is_on_the_way(t, n, p, top)
    ),
    "puts the # on an? #, so that they come off in order": lambda t, n, m: (
        t.end.discards(t.move.discard_pile)[:2] == [n, m] and (m - n) % 12 == 1
    ),
    "covers a spare #": lambda t, n: under(t) == n and spares(t, n),
    "covers an? # with the #": lambda t, m, n: (under(t), t.move.number) == (m, n),
    "covers an? # with the #, which is nearer to a pile": lambda t, m, n: (
        (under(t), t.move.number) == (m, n) and gap(t.end, n) < gap(t.end, m)
    ),
    "covers an? # with the #, although the # is nearer to a pile": lambda t, m, n, nearer: (
        (under(t), t.move.number, nearer) == (m, n, m) and gap(t.end, m) < gap(t.end, n)
    ),
    "covers an? #, which is # cards from the nearest pile": lambda t, m, k: (
        (m, k) == (under(t), gap(t.end, m))
    ),
    "clears # cards? off your (?:side's )?discard piles": lambda t, k: (
        k + sum(map(len, discards(t.end, side(t.end, t.end.seat)))) - t.move.is_discard
        == sum(map(len, discards(t.first, side(t.end, t.end.seat))))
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
    game, outs, tries = t.state._game, 0, 60
    for state in (t.last.imagine().apply("draw") for _ in range(tries)):
        agent = seated(game, read_player(game, "planner"), 0, 0, 0)  # It keeps to its plan.
        while state.turn == t.state.turn and not state.is_over:
            state = state.apply(Move(game, steps_of(game.engine).ask(state._data, agent)))
        outs += state.view(t.last.seat).rounds_won() > t.last.rounds_won()
    return 100 * outs / tries


def can_lay_phase(t, more):
    """With so many more wilds, in a new turn."""
    game, seat = t.state._game, t.end.seat - 1
    state = editable(game.engine.state, t.last.imagine()._data)
    state["hands"]["copies"][seat, t.end.WILD] += more
    state["table"]["seats"]["hand_size"][seat] += more
    state["table"]["turn"] = np.zeros_like(state["table"]["turn"])
    return any(move.is_announce for move in State(game, state.tobytes()).legal_moves())


def actions(view):
    return sum(view.points_of(card) == 15 for card in view.hand)


def taken(t):
    return t.end.WILD if t.moves[0].is_wild else t.moves[0].card


SKIPBUNO = {
    "plays all # of your cards and wins round #": lambda t, k, n: (
        goes_out(t, n) and k == len(t.first.hand)
    ),
    "(?:plays|brings a card that lets you play) your whole hand and wins round #": goes_out,
    "brings a new card, and your turn goes on": lambda t: (
        len(t.end.hand) == len(t.last.hand) + 1 and t.state.seat == t.end.seat
    ),
    "brings a new card, and at least #% of the cards .* go out in this turn": lambda t, k: (
        share_of_outs(t) == pytest.approx(k, abs=25)
    ),
    "lets you go out whichever card comes": lambda t: share_of_outs(t) == 100,
    "costs you your turn and # more cards": lambda t, k: (
        len(t.end.hand) == len(t.first.hand) + k and t.state.seat != t.end.seat
    ),
    "keeps your Draw 2 for later": lambda t: t.end.DRAW_TWO in map(t.end.face_of, t.first.hand),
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
    "sheds # cards?": lambda t, k: k == len(t.first.hand) - len(t.end.hand),
    "takes .*, and plays it in this turn": lambda t: (
        t.moves[0].is_take and any(move.card == taken(t) for move in t.moves[1:])
    ),
    "takes .*, which is known, unlike a drawn card": lambda t: t.moves[0].is_take,
    "gains you # wilds?": lambda t, k: k == t.end.holds(t.end.WILD) - t.first.holds(t.end.WILD),
    "spends # wilds?": lambda t, k: k == t.first.holds(t.end.WILD) - t.end.holds(t.end.WILD),
    "keeps your wilds?": lambda t: t.end.holds(t.end.WILD) == t.first.holds(t.end.WILD) > 0,
    "lays your phase, which opens every group to you": lambda t: news(t, "announced"),
    "keeps all the cards of your phase": lambda t: can_lay_phase(t, 0),
    "leaves you # cards? short of your phase": lambda t, k: (
        not can_lay_phase(t, k - 1)
        and (can_lay_phase(t, k) or sum(t.end.face_of(c) <= 12 for c in t.end.hand) < 2)
    ),
    "keeps # action cards?, which only the Uno pile takes": lambda t, k: k == actions(t.end),
    "gets rid of # action cards?, which only the Uno pile takes": lambda t, k: (
        k == actions(t.first) - actions(t.end)
    ),
    "(?:aims a Draw 2 at|skips) seat #, who holds # cards?": loses_turn,
    "gives the turn to seat #, who holds # cards?": lambda t, seat, k: (
        (seat, k) == (t.state.seat, t.end.hand_size(seat))
    ),
    "leaves the Uno pile #, like # cards? in your hand": lambda t, colour, k: (
        colour == t.end.uno_colour
        and k == sum(t.end.colour_of(card) == colour for card in t.end.hand)
    ),
}
CLAIMS = {"jackpot": JACKPOT, "classic": CLASSIC, "skipbuno": SKIPBUNO}
NUMBERS = {word: at for words in (COUNTS, COLOURS) for at, word in enumerate(words)}
NUMBERS |= {"wild": WILD, "": 0, "partner's ": 1}


def check(claims, words, turn):
    """The claim that the words make."""
    number = rf"([\d.]+|{'|'.join([*COUNTS, *COLOURS])}|wild)"
    bare = re.sub("only (?!the Uno)", "", words)
    for pattern, holds in claims.items():
        if found := re.fullmatch(pattern.replace("#", number).replace("~", "(partner's |)"), bare):
            given = [n for n in found.groups() if n is not None]
            numbers = [
                NUMBERS[n] if n in NUMBERS else float(n) if "." in n else int(n) for n in given
            ]
            assert holds(turn, *numbers), f"{words}\n{turn.moves}\n{turn.first}"
            return pattern
    raise AssertionError(f"Nothing checks: {words}")


def planned(view, move):
    return played_on(view, move, lambda line: line.views[-1].ask("planner"))


def claims_made(state, moves):
    view = state.view(state.seat)
    for move in moves:
        line = planned(view, move)
        turn = really_played(state, line.moves)
        for fact in facts_of(line).values():
            for words in {fact.merit, fact.fault} - {""}:
                yield check(CLAIMS[state._game.name], words, turn)


_FAMILY = {"game": "skipbuno", "seats": [{}] * 4}
_STACKED = {"uno_pile": "red Draw 2", "must_draw": 2, "rules": {"stack_draw_two": True}}
RARE = {
    "skipbuno": [
        _FAMILY | _STACKED | {"hand": "blue Draw 2, green 5"},
        _FAMILY | {"uno_pile": "red 7", "hand": "wild, wild"},
    ]
}


@pytest.mark.parametrize("name", NAMES)
def test_all_that_is_said_of_a_line_is_true(name):
    made, generator = set(), np.random.default_rng(1)
    for table in (table for table in TABLES if name in table):
        for state in positions(TABLES[table](), 120):
            legal, usual = state.legal_moves(), state.view(state.seat).ask("planner")
            made.update(claims_made(state, {usual, legal[generator.integers(len(legal))]}))
    for state in map(position_of, RARE.get(name, [])):
        made.update(claims_made(state, state.legal_moves()))
    assert len(made) > 0.85 * len(CLAIMS[name])


@pytest.mark.parametrize("table", TABLES)
def test_a_hint_is_legal_brief_and_blind_to_hidden_cards(table):
    for state in itertools.islice(positions(TABLES[table](), 90), 0, None, 9):
        found, other = hint(state.view(state.seat)), imagined(state, 7)
        assert other != state and hint(other.view(state.seat)) == found
        for world, one in itertools.product((state, other), found.moves):
            really_played(world, [step.move for step in one.turn])
            assert re.fullmatch(r"[A-Z][^.]*(\.\d[^.]*)?\.", one.reason)
            assert (
                one.turn_words.count(".") <= 2 or len(one.turn) <= 3 or len(one.turn_words) <= 110
            )


@pytest.mark.parametrize("table", TABLES)
def test_any_move_that_came_out_best_would_be_told_its_merits_and_no_fault(table):
    without, generator = [], np.random.default_rng(2)
    for state in itertools.islice(positions(TABLES[table](), 90), 0, None, 3):
        view, legal = state.view(state.seat), state.legal_moves()
        moves = view.ask("planner"), *(legal[at] for at in generator.integers(len(legal), size=2))
        best, *others = (facts_of(planned(view, move)) for move in moves)
        reason = reasons.for_the_best(best, [other for other in others if other != best])
        rest = reason.lower()
        for words in (*(fact.merit for fact in best.values()), "is your only choice"):
            rest = rest.replace(words.lower(), "")
        without.append(reason == reasons.NO_SIMPLE_MERIT)
        assert without[-1] or rest in (".", ", and .", "; it also ."), reason
    assert np.mean(without) < 0.1


def test_a_card_is_said_to_be_nearer_only_if_it_is():
    """With every pile on 3, a 2 is the last card that is needed, low as it is."""
    seats = [
        {"stock_top": 3, "stock_size": 8, "discards": ["5"]},
        {"stock_top": 9, "stock_size": 8},
    ]
    fields = {"game": "classic", "hand": "2", "piles": [{"needs": 3}] * 4, "seats": seats}
    view = position_of(fields).view(1)
    on_it, beside = (planned(view, view.discard(2, pile)) for pile in (1, 2))
    assert why_worse(on_it, beside).startswith(
        "Your move covers a 5 with the 2, although the 5 is nearer to a pile"
    )


def test_another_seats_mistake_is_not_told_to_you():
    view = position_of(TABLE).view(1)
    lines = planned(view, view.discard(9)), planned(view, view.buy_for_stock())
    assert why_worse(*lines, "Seat 2's") == (
        "Seat 2's move doesn't reach its 7. The better one plays its last stock card and wins the"
        " game."
    )


def test_a_long_turn_is_told_in_a_few_words():
    hand = "r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 b1 b2 b3 b4"
    fields = {"game": "skipbuno", "hand": hand, "uno_pile": "red 7", "seats": [{}] * 4}
    view = position_of(fields | {"has_drawn": True}).view(1)
    line = played_on(view, view.play_on_uno(), lambda line: line.views[-1].greedy_move())
    assert len(line.moves) == 16 and len(in_full(line)) > 150
    assert (
        sentences_for(line)
        == "Play the red 12 on the Uno pile. Then play 15 more cards and go out."
    )


@pytest.mark.parametrize(
    ("chance", "whole", "finer"),
    [
        (1, "100%", "100%"),
        (0.99999, ">99%", ">99.9%"),
        (0.996, ">99%", "99.6%"),
        (0.724, "72%", "72.4%"),
        (0.0001, "<1%", "<0.1%"),
    ],
)
def test_only_a_sure_win_is_100_percent(chance, whole, finer):
    assert (chance_words(chance), chance_words(chance, 1)) == (whole, finer)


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
    assert best.move.is_jackpot and len(best.turn) == 1 and best.chance_words != "100%"
    assert best.reason.startswith("Can win the game in this turn, if the door pays enough")


def test_a_win_that_needs_a_door_to_pay_has_about_the_chance_that_it_does():
    best, other, *_ = hint(position_of(GAMBLE).view(1)).moves
    assert 0.75 <= best.chance < 0.9
    assert other.chance < 0.01  # The next player's last card is a wild.


def test_no_forecast_is_made_that_a_house_rule_may_undo():
    def allows(view, move):
        return not move.from_stock

    view = position_of(TABLE, allows).view(1)
    words = str(facts_of(planned(view, view.discard(9))))
    assert "a pile for their 11" in words and "at once" not in words


def test_a_line_goes_on_past_a_partners_last_stock_card():
    seats = [{"stock_top": top, "stock_size": 1} for top in (5, 9, 3, 9)]
    fields = {"game": "classic", "hand": "4 12", "piles": [{"needs": 3}] * 4, "seats": seats}
    state = position_of(fields | {"rules": {"partners": True}})
    (best,) = hint(state.view(1)).moves
    assert really_played(state, [step.move for step in best.turn]).state.winner == 1
    assert best.reason == "Plays your side's last stock card and wins the game."


SURE = {
    "through a door that may pay nothing": {
        "hand": "5 9 10J 11 wild",
        "piles": [*[{"needs": 4}] * 3, {"needs": 7}],
        "seats": [
            {"stock_top": 12, "stock_size": 1, "orange": 7, "purple": 0},
            {"stock_top": 8, "stock_size": 8, "orange": 4, "purple": 2},
        ],
    },
    "round the corner from the discard piles": {
        "game": "classic",
        "hand": "4 5 9 7 8",
        "piles": [{"needs": needs} for needs in (1, 1, 8, 1)],
        "seats": [
            {"stock_top": 3, "stock_size": 1, "discards": ["10 1 9", "7 7 5 8", "2", "3 3"]},
            {"stock_top": 9, "stock_size": 9},
        ],
    },
    "in the only round": _FAMILY
    | {"hand": "red 5, blue 5", "uno_pile": "red 7", "rules": {"rounds": 1}},
}


@pytest.mark.parametrize("way", SURE)
def test_a_sure_win_is_called_one_and_its_whole_turn_wins_whatever_is_hidden(way):
    state = position_of(SURE[way])
    (best,) = hint(state.view(1)).moves
    assert best.chance_words == "100%" and "and wins the game" in best.reason
    assert " if " not in best.reason
    for world in (imagined(state, seed) for seed in range(20)):
        assert really_played(world, [step.move for step in best.turn]).state.winner == 1


def test_going_out_is_not_advised_where_it_loses_the_game():
    seats = [{"score": 400}, *[{"score": 0, "hand_size": 1, "rounds_won": 3}] * 3]
    last_round = {"round": 10, "hand": "red 5", "uno_pile": "red 7", "has_drawn": True}
    best, out = hint(position_of(_FAMILY | last_round | {"seats": seats}).view(1)).moves
    assert best.move.is_end and out.reason == "Ends the round, which loses the game."


def test_a_win_past_a_hidden_card_is_called_sure_and_is():
    """With piles on 1, 4, 7 and 10, the wilds lead to any card."""
    seats = [{"stock_top": 12, "stock_size": 2}, {"stock_top": 9, "stock_size": 9}]
    piles = [{"needs": needs} for needs in (12, 4, 7, 10)]
    state = position_of({"game": "classic", "hand": "w w w", "piles": piles, "seats": seats})
    (best,) = hint(state.view(1)).moves
    assert best.reason == "Goes on to win the game in this turn, whichever cards come up."
    for world in (imagined(state, seed) for seed in range(20)):
        while world.turn == state.turn and not world.is_over:
            world = world.apply(hint(world.view(1)).moves[0].move)
        assert world.winner == 1
