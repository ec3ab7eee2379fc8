"""Every refusal gives its own rule, with the numbers, and never a name from the code."""

import re

import pytest

import skipbo_sim as sim
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.positions.scenes import scene_of
from skipbo_sim.scenes.form import SEAT
from skipbo_sim.table.coaching import position_data
from skipbo_sim.table.offer import Offer, Setup
from skipbo_sim.table.refusals import NO_CARD, on_screen, why_not
from tests.support import opening, random_positions
from tests.web.positions import FROM_THE_CODE, PHASE, SET, classic, down, jackpot, laying, skipbuno


def with_table(state, **fields):
    whole = state._fields.copy()
    for name, value in fields.items():
        whole["table"][name] = value
    return sim.State(state._game, whole.tobytes())


def split_twenty_times():
    run = ", ".join(f"green {number}" for number in range(1, 10))
    return with_table(skipbuno(own=[SET, run]), splits=20)


BUY = "buy with {} purple and play {} on pile {}".format
# For each game: a position, a move, and how its refusal ends.
REFUSED = {
    "jackpot": [
        (jackpot, "play 6 from stock on pile 1", "can be played. On top of your stock is a 7."),
        (jackpot, "discard 7", "Only a hand card can be discarded. Your hand: 3 4 5 9 wild."),
        (jackpot, "play 9 from hand on pile 3", "or a wild. Pile 3 needs an 8, not a 9."),
        (lambda: jackpot("3J"), "play 3J from hand on pile 2, door 3", "A slot has 2 doors."),
        (jackpot, BUY(0, "wild from hand", 4), "no card follows it. Pile 4 needs a 12."),
        (jackpot, BUY(0, "5 from hand", 2), "Pile 2 needs a 3, so that is a 4."),
        (
            lambda: jackpot(buy_for_hand=False),
            BUY(0, "4 from hand", 2),
            "follow a buy. Pile 2 needs a 3.",
        ),
        (
            lambda: jackpot(buy_for_wild=False),
            BUY(0, "wild from hand", 2),
            "follow a buy. Pile 2 needs a 3.",
        ),
        (
            lambda: jackpot(buy_held_number=False),
            BUY(0, "4 from hand", 2),
            "a 3, and you hold one.",
        ),
        (jackpot, BUY(2, "4 from hand", 2), "those purple chips. The 3 costs 3 chips."),
        (jackpot, BUY(0, "7 from stock", 1), "The 6 costs 6 chips, and yours are worth 2."),
        (
            lambda: jackpot(purple=1),
            BUY(0, "7 from stock", 1),
            "is 6 orange, and you have 1 purple and 2 orange.",
        ),
        (lambda: jackpot(must_play=True), "discard 9", "can be played. Your 3 fits pile 2."),
        (jackpot, "pass", "may pass. You hold 5 cards."),
        (lambda: jackpot(discard_wilds=False), "discard wild", "a wild can only be played."),
    ],
    "classic": [
        (classic, "play 6 from stock on pile 1", "On top of your stock is a 7."),
        (classic, "play 2 from discard pile 1 on pile 1", "your discard pile 1 is an 8."),
        (classic, "play 2 from discard pile 2 on pile 1", "no card in your discard pile 2."),
        (classic, "discard 7 on discard pile 1", "can be discarded. Your hand: 3 9 wild."),
        (classic, "play 9 from hand on pile 2", "Pile 2 needs a 3, not a 9."),
        (classic, "pass", "You hold 3 cards."),
        (lambda: classic(discard_wilds=False), "discard wild on discard pile 1", "only be played."),
        (classic, "play 11 from partner's stock on pile 1", "nobody has a partner."),
        (
            lambda: classic(partners=True),
            "play 6 from partner's stock on pile 1",
            "partner's stock is an 11.",
        ),
    ],
    "skipbuno": [
        (skipbuno, "play red 8 on the Uno pile", "You hold no red 8."),
        (skipbuno, "play blue 9 on the Uno pile", "Now that is red or 7."),
        (
            lambda: skipbuno(uno_plays=1, rules={"uno_plays_per_turn": 1}),
            "play red 3 on the Uno pile",
            "You get 1 a turn, and have used it.",
        ),
        (skipbuno, "play red 3 on pile 1", "Pile 1 needs a 2."),
        (skipbuno, "play red 3 on pile 2", "Pile 2 needs a 0 or a 1."),
        (down, "play red 3 on group 5", "It has 4 groups."),
        (skipbuno, "play blue 9 on group 1", "First lay a set of 3 and a run of 4."),
        (down, "play red 3 on group 1", "Group 1 takes only 9s and wilds."),
        (down, "play red 3 on group 2", "1 to 5, so it takes only a 0 or a 6, or a wild as that."),
        (
            lambda: skipbuno("take blue 1 from pile 1"),
            "play blue 1 on pile 1",
            "the blue 1 from there.",
        ),
        (
            lambda: skipbuno(rules={"phase_to_go_out": True}),
            "play red 3 on the Uno pile",
            "It needs 7, and you hold 5.",
        ),
        (lambda: skipbuno(has_played=True), "draw", "You have already played."),
        (lambda: with_table(skipbuno(), draw_size=0), "draw", "nothing to remake it from."),
        (skipbuno, "take red 1 from pile 1", "or not in that group."),
        (skipbuno, "take red 7 from the Uno pile", "must keep a card."),
        (down, "take red 9 from group 1", "was laid with 3 cards, and this leaves 2."),
        (down, "take red 2 from group 2", "was laid with 4 cards, and this leaves 1 and 3."),
        (split_twenty_times, "take green 5 from group 2", "20 splits in a round."),
        (down, "swap red 3 for a wild in group 2", "stands for that card."),
        (lambda: down("swap green 4 for a wild in group 2"), "end the turn", "next card played."),
        (down, "lay a set of 4s and a run from 5", "only once."),
        (skipbuno, "lay a run from 1", "The phase is a set of 3 and a run of 4."),
        (skipbuno, "lay a set of 9s and a run from 1", "a run of 4, and are 3 cards short."),
        (lambda: skipbuno(hand=PHASE), "lay a set of 4s and a run from 6", "you are 1 card short."),
        (lambda: laying(PHASE.replace("red 6", "wild")), "lay wild", "you could not finish it."),
        (skipbuno, "lay red 3", "before its cards are laid."),
        (laying, "end the turn", "Next comes a 4 or a wild for your set."),
        (laying, "lay red 5", "lowest number. Next comes a 4 or a wild for your set."),
        (skipbuno, "end the turn", "before it ends."),
        (
            lambda: skipbuno(must_draw=4, rules={"stack_draw_two": True}),
            "end the turn",
            "You have 4 cards to draw.",
        ),
    ],
}


@pytest.mark.parametrize("name", NAMES)
def test_every_rule_refuses_in_its_own_words_and_with_its_numbers(name):
    unprovoked = set(find_game(name).words.faults.values()) - {"there is no such move"}
    for position, move, end in REFUSED[name]:
        with pytest.raises(sim.IllegalMoveError) as refusal:
            position().apply(move)
        message = str(refusal.value)
        assert message.endswith(end)
        assert not FROM_THE_CODE.search(message)
        unprovoked -= {rule for rule in unprovoked if f": {rule}." in message}
    assert unprovoked == set()


def test_a_bot_that_breaks_a_rule_in_a_run_gets_the_numbers_too():
    with pytest.raises(sim.BotError, match=r"may pass\. You hold 5 cards\."):
        sim.simulate(bots=lambda view: "pass", players=2, games=1, jobs=1)


def dropped(state, source, name, target):
    """Why the card with that name can't go from there to there."""
    scene, _ = scene_of(state)
    cards = (
        card for area in (*scene.middle, *scene.seats) for spot in area.spots for card in spot.cards
    )
    return why_not(state, source, next(card.code for card in cards if card.name == name), target)


@pytest.mark.parametrize(
    ("position", "gesture", "words"),
    [
        (jackpot, ("hand", "3", "pile2"), ""),
        (jackpot, ("stock", "7", "pile1"), "The 6 costs 6 chips, and yours are worth 2."),
        (jackpot, ("stock", "7", None), "The 6 costs 6 chips, and yours are worth 2."),
        (jackpot, ("stock", "7", "pile2"), "Pile 2 needs a 3, not a 7."),
        (jackpot, ("stock", "7", "discards"), "Only a card from your hand can be discarded."),
        (jackpot, ("hand", "3", "stock"), "Nothing is ever put on a stock."),
        (jackpot, ("hand", "3", "draw"), "Nothing is ever put on the draw pile."),
        (jackpot, ("pile1", "5", "pile2"), "on a building pile stays there."),
        (jackpot, ("stock", "7", "hand"), "takes no other card."),
        (classic, ("stock", "7", "discard2"), "Only a card from your hand can be discarded."),
        (classic, ("stock", "7", None), "fits nowhere now. The piles take a 3, 6 or 12."),
        (classic, ("discard1", "8", "discard2"), "only to be played on a building pile."),
        (classic, ("other-stock", "1", "pile1"), "Only its owner may play that card."),
        (classic, ("hand", "3", "other-discard1"), "among another player's cards."),
        (lambda: classic(partners=True), ("partner-stock", "11", "pile1"), "a 6, not an 11."),
        (lambda: classic(partners=True), ("hand", "3", "partner-discard1"), "own discard piles."),
        (skipbuno, ("hand", "blue Skip", "pile1"), "goes only on the Uno pile."),
        (skipbuno, ("hand", "blue 9", None), "red or 7, and the Skip-Bo piles take a 0, 1 or 2."),
        (skipbuno, ("pile1", "blue 1", "pile2"), "into your hand, as your turn's draw."),
        (down, ("hand", "red 3", "group1"), "Group 1 takes only 9s and wilds."),
        (laying, ("hand", "blue Skip", None), "A phase is made of number cards and wilds."),
        (laying, ("hand", "red 5", None), "Next comes a 4 or a wild for your set."),
    ],
)
def test_a_card_that_is_put_in_the_wrong_place_meets_the_rule_against_that(
    position, gesture, words
):
    reason = dropped(position(), *gesture)
    assert reason.endswith(words)
    assert bool(reason) == bool(words)


def test_lay_phase_says_how_far_the_best_groups_are_from_whole():
    assert why_not(skipbuno(), "", NO_CARD, "phase").endswith("and are 3 cards short.")


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("jackpot", {"must_play": True, "buy_held_number": False}),
        ("classic", {"partners": True}),
        ("skipbuno", {"uno_plays_per_turn": 1, "stack_draw_two": True}),
    ],
)
def test_no_refusal_depends_on_a_hidden_card(name, rules):
    for state in list(random_positions(opening(name, **rules), 1, 61))[:-1:20]:
        other, (scene, _) = state.view(state.seat).imagine(), scene_of(state.view(state.seat))
        spots = [
            spot for area in (*scene.middle, scene.seats[state.seat - 1]) for spot in area.spots
        ]
        for spot in spots:
            for card in spot.cards[-2:]:
                for target in (None, *(one.id for one in spots)):
                    reason = why_not(state, spot.id, card.code, target)
                    assert reason == why_not(other, spot.id, card.code, target)
                    assert not FROM_THE_CODE.search(reason)


def set_up(name, opponents=3, **more):
    Offer(find_game(name)).seating(Setup(game=name, opponents=["random"] * opponents, **more))


@pytest.mark.parametrize(
    ("name", "rules", "words"),
    [
        (
            "jackpot",
            {"stock_size": "22"},
            "Set “Cards in each stock” from 1 to 21, or raise “Cards of",
        ),
        ("jackpot", {"hand_size": "25", "wilds": "0"}, "Lower “Cards in a full hand”"),
        ("jackpot", {"jackpot_cards_per_number": "9"}, "“Jackpot cards among the cards of each"),
        (
            "jackpot",
            {"copies_per_number": "9," * 11 + "0", "wilds": "0", "jackpot_cards_per_number": "0"},
            "or “Wild cards”.",
        ),
        ("classic", {"copies_per_number": "30"}, "Lower “Cards of each number” or “Wild cards”."),
        ("classic", {"copies_per_number": "0", "wilds": "0"}, "Raise “Cards of each number”"),
        ("classic", {"stock_size": "40,40,40,41"}, "the values of “Cards in each stock”"),
        ("skipbuno", {"hand_size": "75"}, "Set “Cards dealt to each player” from 1"),
    ],
)
def test_rules_that_do_not_go_together_are_refused_by_their_labels(name, rules, words):
    with pytest.raises(sim.InputError, match=re.escape(words)) as refusal:
        set_up(name, 9 if name == "skipbuno" else 3, rules=rules)
    assert not FROM_THE_CODE.search(str(refusal.value))


@pytest.mark.parametrize("name", NAMES)
def test_a_wrong_value_of_any_option_is_refused_by_its_label(name):
    for option in find_game(name).options:
        for value in ("-1", "many", "1,2", "1.000.000"):
            with pytest.raises(sim.InputError, match="“") as refusal:
                set_up(name, rules={option.name: value})
            assert not FROM_THE_CODE.search(str(refusal.value))


def test_outside_a_form_an_option_keeps_the_name_that_is_typed():
    with pytest.raises(sim.InputError, match="A game with partners takes four or six"):
        set_up("classic", 2, rules={"partners": "true"})
    with pytest.raises(sim.InputError, match="Set stock_size from 1 to 21"):
        sim.new_game("jackpot", players=4, rules={"stock_size": 22})


def fields_of(game, players):
    form = game.form
    yield from ((field.path, field) for part in (*form.middle, *form.more) for field in part.fields)
    for seat in range(players):
        for field in form.opponent if seat else form.you:
            yield tuple(seat if step == SEAT else step for step in field.path), field


def entered(game, changes, **rules):
    """What the editor sends."""
    file = {}
    for path, field in fields_of(game, 4):
        node, value = file, changes.get(path, field.start)
        for step in path[:-1]:
            node = node.setdefault(step, {})
        if value not in (None, ""):
            node[path[-1]] = value

    def with_lists(node):
        if not isinstance(node, dict):
            return node
        parts = {step: with_lists(part) for step, part in node.items()}
        return [parts[at] for at in sorted(parts)] if 0 in parts else parts

    return with_lists(file) | {"rules": rules}


def odd_values(field):
    if field.kind == "number":
        return None, -1, 0, 3, 5, 1.5, 400, 10**9
    cards = [value for value, _ in field.palette]
    rows = [[], *([card] * count for card in cards[:1] + cards[-1:] for count in (1, 3, 99, 700))]
    return {
        "card": cards[-1:],
        "cards": rows,
        "pile": rows,
        "groups": [[row] * 2 for row in rows],
    }.get(field.kind, ())


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        *((name, {}) for name in NAMES),
        ("classic", {"partners": True, "target_score": 100}),
        ("skipbuno", {"stack_draw_two": True, "uno_plays_per_turn": 1}),
    ],
)
def test_whatever_is_entered_in_the_editor_is_refused_in_its_words(name, rules):
    game, refusals = find_game(name), set()
    for path, field in fields_of(game, 2):
        for value in odd_values(field):
            try:
                with on_screen(game):
                    game.read_position(entered(game, {path: value}, **rules))
            except sim.InputError as refusal:
                refusals.add(str(refusal))
    assert len(refusals) > 20
    assert [one for one in refusals if FROM_THE_CODE.search(one) or "can't be read" in one] == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({("seats", 0, "purple"): 5}, "or set “Purple chips to start with” under House rules."),
        ({("seats", 1, "purple"): None}, "Seat 2: “Purple chips” needs a number."),
        ({("seats", 0, "stock_size"): 16}, "in your stock must be a whole number from 1 to 15"),
    ],
)
def test_the_editor_names_the_field_to_change(change, words):
    game = find_game("jackpot")
    with pytest.raises(sim.InputError, match=re.escape(words)):
        position_data(game, entered(game, change))
