"""What the table says has happened: to the player, in the others' turns, in a round, at the end."""

import functools
import json

import pytest

from skipbo_sim.coach.position import position_of
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.games.skipbuno.cards import points_of
from skipbo_sim.positions.move import Move, move_code
from skipbo_sim.positions.state import State, unpacked
from skipbo_sim.positions.timeline import Timeline
from skipbo_sim.support.errors import IllegalMoveError
from skipbo_sim.table.frames import frame_of, ways_to_move
from skipbo_sim.table.narration import story_of
from skipbo_sim.table.rules_box import rules_box
from tests.support import opening
from tests.web.positions import FROM_THE_CODE, classic, down, jackpot, laying, skipbuno


def frame(states, moves, person):
    state = states[len(moves)]
    seen = frame_of(state, ["greedy"] * state.players, person, seen_from=person)
    return seen | story_of(states, moves, person)


def after(state, *words, person=1):
    moves = [Move(state._game, move_code(state._game, one)) for one in words]
    return frame(Timeline(state, moves), moves, person)


@functools.cache
def played(name, **rules):
    states, moves = Timeline(opening(name, **rules)), []
    while not (state := states[-1]).is_over:
        moves.append(state.view(state.seat).ask("greedy"))
        states.add(moves[-1])
    return states, moves


def test_a_door_says_what_it_paid_until_the_next_move():
    state = jackpot("3J 9 10")
    moves = "play 3J from hand on pile 2, door 2", "discard 9"
    won = state.apply(moves[0]).view(1).chips() - state.view(1).chips()
    paid = f"Door 2 paid you {won} chip" if won else "Door 2 was empty"
    (notice,) = after(state, moves[0])["notices"]
    assert notice.startswith(paid)
    assert after(state, *moves)["notices"] == []
    assert after(state, moves[0], person=2)["notices"] == []


def test_whoever_draws_two_is_told_why_and_nobody_else_which():
    state = skipbuno(hand="red Draw 2, red Skip, blue 9")
    moves = "play red Draw 2 on the Uno pile", "end the turn"
    theirs, mine = after(state, *moves, person=2), after(state, *moves)
    (notice,) = theirs["notices"]
    assert notice.startswith("Seat 1 played a Draw 2, so you drew a ")
    assert notice.endswith(", and lost your turn.")
    assert mine["notices"] == []
    assert (
        mine["log"][-1]["text"]
        == "You ended the turn. Seat 2 drew 2 cards and lost a turn to a Draw 2."
    )
    skipped = after(state, "play red Skip on the Uno pile", "end the turn", person=2)
    assert skipped["notices"] == ["Seat 1 played a Skip, so you lost your turn."]


@pytest.mark.parametrize(
    ("stacks", "cards", "unless"),
    [(True, ["Draw 2"], True), (False, ["Draw 2"], False), (True, ["Draw 2", "Skip"], False)],
)
def test_a_draw_two_is_announced_with_the_answer_that_the_rules_allow(stacks, cards, unless):
    state = skipbuno(hand="red Draw 2, red Skip, blue 9", rules={"stack_draw_two": stacks})
    middle = after(state, *(f"play red {card} on the Uno pile" for card in cards))["scene"][
        "middle"
    ]
    (note,) = middle[0]["notes"]
    assert note.startswith("the next player will draw 2")
    assert note.endswith("unless they stack a Draw 2") == unless


def test_the_others_turns_are_summed_up_until_the_players_next_is_over():
    state = skipbuno(hand="blue 2, green 3, red 4, red 12, red 11")
    turn = [f"play {card} on pile 1" for card in ("blue 2", "green 3", "red 4")]
    turn += ["play red 12 on the Uno pile", "end the turn"]
    text = "Seat 1 played 3 cards on the Skip-Bo piles and a red 12 on the Uno pile."
    for more in ([], ["draw"]):
        assert after(state, *turn, *more, person=2)["since"] == [{"seat": 1, "text": text}]
    assert after(state, *turn, "draw", "end the turn", person=2)["since"] == []


def test_the_first_turn_says_what_can_be_played():
    assert after(jackpot("3 10 10"))["welcome"][-1] == "Right now you can play the 3."
    assert after(jackpot("10 10"))["welcome"][-1] == "Right now none of your cards fits a pile."
    assert after(classic(), person=2)["welcome"] == []
    assert "3 of one number with 4 numbers in a row" in " ".join(after(skipbuno())["welcome"])
    states, moves = played("jackpot")
    welcomed = {states[at].turn for at in range(30) if frame(states, moves[:at], 2)["welcome"]}
    assert welcomed == {2}


def test_a_round_ends_with_the_cards_that_were_left_and_what_each_cost():
    states, moves = played("skipbuno", rounds=3, uno_plays_per_turn=1)
    rounds = [int(states[at]._fields["table"]["round"]) for at in range(len(states))]
    lasts = [at for at in range(len(moves)) if rounds[at] != rounds[at + 1]] + [len(moves) - 1]
    for person in range(1, 5):
        sheet = frame(states, moves, person)["sheet"]
        for last, one in zip(lasts, sheet["rounds"], strict=True):
            copies, went_out = unpacked(states[last]).hands[person - 1].copies, states[last].seat
            held = [code for code, count in enumerate(copies) for _ in range(count)]
            costs = sorted((cost["card"]["code"], cost["points"]) for cost in one["cards"])
            assert costs == [(code, points_of(code)) for code in held if went_out != person]
            assert sum(points for _, points in costs) == one["points"][person - 1]
            assert one["why"].startswith("You" if went_out == person else f"Seat {went_out}")
            assert frame(states, moves[: last + 1], person)["round_ended"] == one["number"]
        scores = [seat.score for seat in unpacked(states[-1]).table.seats[:4]]
        assert sheet["rounds"][-1]["totals"] == scores
        assert [one["total"] for one in sheet["standings"]] == sorted(scores)


@pytest.mark.parametrize(
    ("rounds_won", "words"),
    [(0, "most rounds: you, in 1."), (1, "were level there too. So it was drawn by lot, and")],
)
def test_a_tie_is_told_with_what_settled_it(rounds_won, words):
    def last_card(score):
        seats = [
            {"score": score},
            {"hand_size": 1, "rounds_won": rounds_won},
            *[{"score": 500}] * 2,
        ]
        fields = {"hand": "red 3", "uno_pile": "red 7", "seats": seats, "round": 2}
        state = position_of({"game": "skipbuno", **fields, "rules": {"rounds": 2}})
        whole = state._fields.copy()
        whole["hands"][1] = whole["hands"][0]
        return after(State(state._game, whole.tobytes()), "play red 3 on the Uno pile")

    tie, settled = last_card(5)["outcome_details"]
    assert tie == "You and seat 2 tied for the lowest total, at 5 points."
    assert words in settled
    assert last_card(10)["outcome_details"] == ["Seat 2 had the lowest total: 5 points."]


def test_classic_ends_with_its_points():
    seats = [{"stock_top": 1, "stock_size": 1}, {"stock_top": 9, "stock_size": 7}]
    state = position_of(
        {"game": "classic", "hand": "5", "piles": [{"needs": 1}] * 4, "seats": seats}
    )
    assert after(state)["sheet"] is None
    end = after(state, "play 1 from stock on pile 1")
    assert (
        "scores 60 points: 25 for winning, and 5 for each stock card" in end["outcome_details"][0]
    )
    assert end["sheet"]["rounds"][0]["points"] == [60, 0]


def test_a_match_with_partners_is_scored_by_round():
    states, moves = played("classic", partners=True, target_score=100, stock_size=2)
    end = frame(states, moves, states[-1].winner)
    assert end["outcome"] == "You and your partner won!"
    assert len(end["sheet"]["rounds"]) > 1
    assert end["sheet"]["rounds"][-1]["totals"] == unpacked(states[-1]).table.match.scores[:4]
    assert [one["place"] for one in end["sheet"]["standings"]] == [1, 1, 3, 3]


def test_a_partners_cards_have_their_own_gestures_and_words_and_their_hand_stays_hidden():
    seats = [{"stock_top": top, "stock_size": 5} for top in (7, 9, 1, 9)]
    fields = {"hand": "5", "piles": [{"needs": 1}] * 4, "seats": seats, "rules": {"partners": True}}
    state, move = (
        position_of({"game": "classic", **fields}),
        "play 1 from partner's stock on pile 2",
    )
    (way,) = (one for one in ways_to_move(state)["moves"] if one["move"] == move)
    assert (way["source"], way["target"]) == ("partner-stock", "pile2")
    mine = after(state, move)
    assert mine["log"][0]["text"].startswith("You played the 1 from seat 3's stock on pile 2.")
    assert [one["partner"] for one in mine["players"]] == [3, 4, 1, 2]
    assert {card["face"] for card in mine["scene"]["seats"][2]["spots"][-1]["cards"]} == {""}
    told = after(state, move, person=3)["notices"]
    assert told == ["Your partner played the 1 from your stock."]


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("jackpot", {}),
        ("classic", {"partners": True, "target_score": 100, "stock_size": 2}),
        ("skipbuno", {"rounds": 3, "uno_plays_per_turn": 1}),
    ],
)
def test_nothing_that_is_told_depends_on_the_cards_that_others_drew(name, rules):
    states, moves = played(name, **rules)

    class Blinded:
        """The same game, as if the other seats had never been seen to draw."""

        def __getitem__(self, at):
            return State(states[at]._game, states[at]._data, states[at].view(2)._events)

    for at in range(0, len(moves), len(moves) // 12):
        assert json.dumps(frame(Blinded(), moves[:at], 2)) == json.dumps(
            frame(states, moves[:at], 2)
        )


def test_groups_show_their_owner_and_the_cards_that_can_be_taken():
    state = down()
    groups = after(state)["scene"]["middle"][1]["spots"]
    assert [group["owner"] for group in groups] == [1, 1, 2, 2]
    takes = {
        (one["source"], one["card"]["code"])
        for one in ways_to_move(state)["moves"]
        if one["target"] == "hand"
    }
    marked = {(group["id"], code) for group in groups for code in group["takeable"]}
    assert marked == {take for take in takes if take[0].startswith("group")} != set()


def test_either_group_of_a_phase_can_be_named_first():
    state = skipbuno(
        hand="red 9, green 9, blue 9, red 2, blue 2, red 4, blue 4, wild", round=1, seats=[{}] * 4
    )
    ways = {
        tuple((choice["answer"], choice["note"]) for choice in one["choices"]): one["move"]
        for one in ways_to_move(state)["moves"]
        if one["target"] == "phase"
    }
    nines, twos = ("Three 9s", "you hold 3 of them"), ("Three 2s", "you hold 2 of them")
    assert ways[nines, ("Three 2s", "with 1 wild")] == ways[twos, ("Three 9s", "with 1 wild")]
    assert next(iter(ways))[0] == nines
    assert after(laying())["scene"]["prompt"].startswith("Pick a 4 or a wild for your set.")


def rules_text(name, **rules):
    game = find_game(name)
    passages = rules_box(game, game.settle_rules(rules, 4), 4)
    own = (one for one in passages if one["title"] != "Changed at this table")
    return " ".join(sentence for one in own for sentence in one["sentences"])


@pytest.mark.parametrize("name", NAMES)
def test_every_option_shows_in_the_rules_of_its_table(name):
    usual = rules_text(name)
    for option in find_game(name).options:
        value = option.choices[-1] if option.choices else not option.default
        if option.kind in (int, float):
            value = (
                2
                if option.default in (1, [*range(1, 12)])
                else option.default - 1
                if option.default
                else 1
            )
        text = rules_text(name, **{option.name: value})
        assert text != usual, option.name
        assert not FROM_THE_CODE.search(text)


def test_the_rules_have_what_this_table_has_and_no_more():
    text = rules_text("skipbuno", rounds=2)
    assert "Round 2: a set of 3 and a run of 4." in text
    assert not any(words in text for words in ("Round 3", "say Uno", "pause", "stack"))
    assert "crossed out" in rules_text("jackpot")
    assert "partner" not in rules_text("classic")


def test_house_rules_are_told_to_whom_they_concern_and_give_their_reason():
    def allows(view, move):
        """Nobody throws away a 9."""
        return not (move.is_discard and move.number == 9)

    def price(view, number):
        return min(number, 5)

    def on_discarded(view, event, referee):
        referee.give_chips(2, 3)
        if event.card == 4:
            referee.end_game(2)

    seats = [{"stock_top": 7, "stock_size": 5, "orange": 0, "purple": 0}] * 2
    fields = {"hand": "3 4 9", "piles": [{"needs": 6}] * 4, "seats": seats}
    state = position_of(fields, [allows, price, on_discarded])
    with pytest.raises(IllegalMoveError, match=r"forbids it\. Nobody throws away a 9"):
        state.apply("discard 9")
    with pytest.raises(IllegalMoveError, match="The 6 costs 5 chips, and you have none"):
        state.apply("buy with 0 purple and play 7 from stock on pile 1")
    assert after(state, "discard 3", person=2)["notices"] == [
        "By a house rule, seat 2 gets 3 chips."
    ]
    assert after(state, "discard 4")["outcome_details"] == ["A house rule ended the game."]
