"""Every game's scene shows what a seat may see, and has a way to click each legal move."""

from itertools import pairwise
from xml.etree import ElementTree

import pytest

from skipbo_sim.games import NAMES
from skipbo_sim.native.records import plain
from skipbo_sim.positions.scenes import scene_of
from skipbo_sim.positions.state import events_of
from skipbo_sim.scenes.scene import HAND, PARTNERS
from skipbo_sim.table.frames import names_for
from tests.support import opening, random_positions

UNUSUAL_RULES = [
    ("jackpot", {"prices": [0, 1, 2] * 3 + [6, 20], "doors": 3, "doors_opened": 2}),
    ("classic", {"discard_wilds": False, "stock_size": [3, 4, 5, 6]}),
    ("classic", {"partners": True, "target_score": 500, "stock_size": 2}),
    ("skipbuno", {"stack_draw_two": True, "uno_plays_per_turn": 1, "hand_size": 25}),
]


def random_play(name, moves=150, **rules):
    """Positions in which somebody is to move."""
    return list(random_positions(opening(name, **rules), 1, moves + 1))[:-1]


@pytest.mark.parametrize(("name", "rules"), [*((name, {}) for name in NAMES), *UNUSUAL_RULES])
def test_each_legal_move_has_its_own_clicks_on_things_that_are_there(name, rules):
    for state in random_play(name, **rules):
        scenery, (scene, table) = state._game.scenery, scene_of(state.view(state.seat))
        areas = [*scene.middle, scene.seats[state.seat - 1]]
        spots = {spot.id: spot for area in areas for spot in area.spots}
        if partner := areas[-1].partner:
            spots |= {PARTNERS + spot.id: spot for spot in scene.seats[partner - 1].spots}
        clicks, questions, hand = {}, {}, state._what_shows()[1][state.seat - 1]
        for move in state.legal_moves():
            source, card, target = scenery.gesture(move._code)
            assert target in {*spots, *dict(scene.buttons), ""}
            if card:
                spot = spots[source]
                in_reach = spot.cards if spot.spread == "row" else spot.cards[-1:]
                assert card.code in [one.code for one in in_reach]
            for way in scenery.choices(table, hand, move._code)[1]:
                so_far = source, card, target
                for choice in [*way, None]:
                    # The same clicks so far lead to the same question, or all to none.
                    question = choice and choice.question
                    assert questions.setdefault(so_far, question) == question
                    so_far += (choice and choice.answer,)
                assert clicks.setdefault(so_far, move) == move
        assert set(clicks.values()) == set(state.legal_moves())


@pytest.mark.parametrize("name", NAMES)
def test_a_views_scene_shows_its_own_hand_and_a_states_shows_all(name):
    def hands_that_show(position):
        hands = [spot for seat in scene_of(position)[0].seats for spot in seat.spots]
        return [all(card.face for card in spot.cards) for spot in hands if spot.id == HAND]

    state = opening(name)
    assert hands_that_show(state.view(2)) == [False, True, False, False]
    assert hands_that_show(state) == [True] * 4


@pytest.mark.parametrize("name", NAMES)
def test_only_the_one_who_drew_a_card_is_told_which(name):
    drawing = 0
    for state, after in pairwise(random_play(name)):
        tell, events = state._game.scenery.tell, events_of(after, since=state)
        move, others = int(events["move"][0]), events.copy()
        drawn = [state._game.events[kind] == "drew" for kind in events["kind"].tolist()]
        others["card"][drawn], drawing = -1, drawing + any(drawn)
        table, names = scene_of(state)[1], names_for(None)
        told, masked = (
            [one for one in tell(table, move, plain(seen), names) if not one.is_aside]
            for seen in (events, others)
        )
        assert told == masked != []
    assert drawing


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_gets_a_picture_with_only_what_the_seat_sees(name):
    state = random_play(name, 30)[-1]
    view = state.view(state.seat)
    picture = ElementTree.fromstring(view._repr_svg_())
    assert {part.tag.split("}")[1] for part in picture.iter()} <= {
        *("svg", "g", "title", "rect", "circle", "text")
    }
    assert f"seat {state.seat} to move" in "".join(picture.itertext())
    world = view.imagine()
    assert world.view(state.seat)._repr_svg_() == view._repr_svg_()
    assert world._repr_svg_() != state._repr_svg_()


def test_a_buy_is_offered_at_its_price_and_with_the_chips_that_it_takes():
    name, rules = UNUSUAL_RULES[0]
    prices = set()
    for state in random_play(name, **rules):
        view, (_, table) = state.view(state.seat), scene_of(state)
        for move in (move for move in state.legal_moves() if move.is_buy):
            (way,) = state._game.scenery.choices(table, None, move._code)[1]
            (payment,) = (choice for choice in way if choice.chips)
            number = view.needs(move.pile)
            prices.add(price := rules["prices"][number - 1])
            assert payment.question.startswith(f"Buy the {number} for {price} chip")
            assert (payment.chips.worth, payment.chips.purple) == (view.cost(move), move.purple)
    assert {0, 1, 2} <= prices
