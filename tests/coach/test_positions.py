"""Position files of classic Skip-Bo and Skip-Buno-10. Jackpot's are in test_advise.py."""

import copy
import json

import pytest

import skipbo_sim as sim
from skipbo_sim.coach.position import position_of
from skipbo_sim.games.skipbuno.adapters.text import card_words, group_cards
from skipbo_sim.positions.state import unpacked
from tests.games.checks import moves_of
from tests.support import opening, random_positions

CLASSIC = {
    "game": "classic",
    "hand": "3 4 wild 9 12",
    "piles": [{"needs": 3}, {"needs": 8, "wilds_as": "2 7"}, {"needs": 1}, {"needs": 1}],
    "seats": [
        {"stock_top": 6, "stock_size": 21, "discards": ["10 11", "5"]},
        {"stock_top": 9, "stock_size": 18, "discards": ["12 12", "", "7"]},
    ],
}
FAMILY = {
    "game": "skipbuno",
    "round": 2,
    "hand": "red 3, red 9, green 4, blue 4, yellow Draw 2, wild",
    "uno_pile": "red 7",
    "piles": ["blue 2", "wild as 1"],
    "seats": [
        {"score": 85},
        {"rounds_won": 1, "hand_size": 3, "groups": ["r8 g8 wild", "b1 b2 wild g4"]},
        {"score": 120, "hand_size": 9},
        {"score": 60},
    ],
}


def changed(fields, path, value):
    fields = place = copy.deepcopy(fields)
    *way, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in way:
        place = place[step]
    place[last] = value
    return fields


def classic_fields(state):
    view, names = state.view(1), [None, *range(1, 13), "wild"]
    table = unpacked(state).table
    piles = [
        {"needs": needs, "wilds_as": [n for n in range(13) if wilds >> n & 1]}
        for needs, wilds in zip(table.needs, table.wilds_as, strict=True)
    ]
    seats = [
        {
            "stock_top": names[view.stock_top(seat)],
            "stock_size": view.stock_size(seat),
            "hand_size": view.hand_size(seat),
            "discards": [[names[n] for n in view.discards(at, seat)] for at in (1, 2, 3, 4)],
        }
        for seat in range(1, state.players + 1)
    ]
    aside = [names[n] for n in range(1, 14) for _ in range(view.set_aside(n))]
    hand = [names[n] for n in view.hand]
    return {"hand": hand, "piles": piles, "seats": seats, "set_aside": aside}


def skipbuno_fields(state):
    view, table = state.view(1), unpacked(state).table
    turn, groups = table.turn, table.groups[: table.group_count]

    def words(cards):
        return ", ".join(map(card_words, cards))

    def built(pile):
        cards = [(n, pile.cards[n]) for n in range(pile.needs - pile.size, pile.needs)]
        return [
            f"wild as {n}" if card == view.WILD else card_words(card) for n, card in cards[::-1]
        ]

    owners = [group.owner for group in groups]
    is_bare = any(group.wilds == group.size for group in groups)
    if turn.to_lay or turn.owes_wild or turn.barred_places or owners != sorted(owners) or is_bare:
        return None  # A file describes no move in the making, and numbers the groups by seat.
    seats = [
        {
            "hand_size": seat.hand_size,
            "score": seat.score,
            "rounds_won": seat.rounds_won,
            "groups": [words(group_cards(group)) for group in groups if group.owner == at],
        }
        for at, seat in enumerate(table.seats[: table.players])
    ]
    return {
        "hand": words(view.hand),
        "uno_pile": words(table.uno_pile[: table.uno_size][::-1]),
        "piles": list(map(built, table.piles)),
        "seats": seats,
        "round": table.round,
        "started_by": table.starter + 1,
        "direction": "clockwise" if table.direction == 1 else "anticlockwise",
        "has_drawn": turn.drawn,
        "has_played": turn.played,
        "uno_plays": turn.uno_plays,
        "must_draw": view.must_draw,
        "dead": words(card for card, count in enumerate(table.dead) for _ in range(count)),
    }


@pytest.mark.parametrize(
    ("name", "describe", "rules"),
    [
        ("classic", classic_fields, {"stock_size": [9, 12, 5, 7], "discard_wilds": False}),
        ("skipbuno", skipbuno_fields, {"uno_plays_per_turn": 3, "hand_size": [15, 12, 15, 20]}),
    ],
)
def test_a_position_from_a_real_game_is_that_position(name, describe, rules):
    checked = 0
    for state in random_positions(opening(name, 4, seed=3, **rules), 1, 2500):
        fields = describe(state) if state.seat == 1 and not state.is_over else None
        if fields and fields["hand"]:
            read = position_of(json.loads(json.dumps({"game": name, **fields, "rules": rules})))
            assert str(read.view(1)).splitlines()[1:] == str(state.view(1)).splitlines()[1:]
            assert moves_of(read) == moves_of(state)
            checked += 1
    assert checked > 25


def test_cards_under_a_skip_bo_piles_top_are_filled_in():
    state = position_of(changed(FAMILY, "piles", ["wild, green 5"]))
    assert (state.view(1).needs(1), len(state.view(1).pile_cards(1))) == (7, 6)
    assert state.apply("take wild from pile 1").view(1).needs(1) == 6


def test_a_draw_2_can_be_waiting_for_an_answer():
    fields = FAMILY | {"uno_pile": "red Draw 2", "must_draw": 4, "rules": {"stack_draw_two": True}}
    assert moves_of(position_of(fields)) == ["draw", "play yellow Draw 2 on the Uno pile"]


@pytest.mark.parametrize(
    "hand",
    [
        "R3 red\xa09 G4 b4 y+2 W",
        " pink 3;Red  9 green 4 purple 4 yellow draw two Skip-Bo ",
        ["wild", "Yellow Draw 2", "red3", "red 9", "green 4", "blue 4"],
    ],
)
def test_cards_as_people_write_them(hand):
    assert position_of(FAMILY | {"hand": hand}) == position_of(FAMILY)


@pytest.mark.parametrize(
    ("fields", "path", "value", "reason"),
    [
        (CLASSIC, "seats.1.discards", ["12 " * 12], "13 cards 12, and the deck has 12"),
        (CLASSIC, "seats.1.discards", ["1"] * 5, "at most 4"),
        (CLASSIC, "piles.0.wilds_as", "3", "pile 1 needs 3, so its wilds_as takes only"),
        (CLASSIC, "hand", "1 2 3 4 5 6", "hand_size must be a whole number from 0 to 5, not 6"),
        (CLASSIC, "hand", "", "an empty hand draws"),
        (CLASSIC, "rules", {"stock_size": [30, 10]}, "stock_size=10, seat 2's stock_size must"),
        (CLASSIC, "set_aside", "1 2 3 4 5 6 7 8 9 10 11 12 " * 9, "take 171 cards of 162"),
        (CLASSIC, "seats.0.orange", 3, "Unknown field 'orange'"),
        (FAMILY, "hand", "red 0, red 0", "2 cards red 0, and the deck has 1"),
        (FAMILY, "hand", "red 3, 5", "hand 2: '5' is no card"),
        (FAMILY, "hand", "wild as red", "hand 1: 'wild as red' is no card"),
        (FAMILY, "hand", "", "at least 1"),
        (FAMILY, "uno_pile", "wild", "a wild on the Uno pile has a colour"),
        (FAMILY, "uno_plays", 2, "must list all the cards that uno_plays counts"),
        (FAMILY, "must_draw", 2, "needs the rule stack_draw_two"),
        (FAMILY, "piles.0", "blue 2, blue 3", "pile 1 counts up by one. List it from the top"),
        (FAMILY, "piles.0", "red 12", "pile 1 has reached 12"),
        (FAMILY, "piles.0", "red Skip", "pile 1 can't hold red Skip"),
        (FAMILY, "piles.0", "wild", "pile 1 has only wilds"),
        (FAMILY, "piles.0", "red 1, wild", "starts with a wild as 0"),
        (FAMILY, "seats.1.groups", ["r8 g8 wild"], "1 group, and round 2's phase is a set of 3"),
        (FAMILY, "seats.1.groups.0", "r8 g8", "group 1 has 2 cards"),
        (FAMILY, "seats.1.groups.0", "r8 g8 g7", "group 1 is a set"),
        (FAMILY, "seats.1.groups.1", "b1 b2 b4 g5", "group 2 is a run"),
        (FAMILY, "seats.1.groups.1", "r11 r12 wild wild", "a wild below 0 or above 12"),
        (FAMILY, "seats.3.hand_size", 370, "cards of 378"),
        (FAMILY, "seats.3.rounds_won", 1, "more rounds were won than are over"),
        (FAMILY, "round", 11, "round must be a whole number from 1 to 10"),
        (FAMILY, "started_by", 5, "started_by must be a whole number from 1 to 4"),
        (FAMILY, "direction", "left", "Unknown direction 'left'"),
        (FAMILY, "seats", [{}] * 3, "at least 4"),
    ],
    ids=lambda value: "" if isinstance(value, dict) else str(value)[:24],
)
def test_an_impossible_position_says_what_is_wrong(fields, path, value, reason):
    with pytest.raises(sim.InputError, match=reason):
        position_of(changed(fields, path, value))


def test_advice_finds_the_way_out():
    last_round = {"round": 1, "seats": [{}] * 4, "rules": {"rounds": 1}, "has_drawn": True}
    advice = sim.advise(FAMILY | last_round | {"hand": "red 9, green 9"}, playouts=20, jobs=1)
    assert advice.table.move[0] == "play red 9 on the Uno pile" and advice.table.win_rate[0] == 1
