"""Skip-Buno-10's rules as they are in force at one table, and how they are played there."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from skipbo_sim.games.shared.rulebook import each_has
from skipbo_sim.games.skipbuno.adapters.text import phase_words
from skipbo_sim.games.skipbuno.cards import SKIP, WILD, points_of
from skipbo_sim.games.skipbuno.places.phases import PHASES
from skipbo_sim.games.skipbuno.rules import MAX_SPLITS, PENALTY_CARDS
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, SET, Phase, Table
from skipbo_sim.native.records import plain
from skipbo_sim.scenes.voice import Passage
from skipbo_sim.support.wording import counted

_STARTERS = {
    "rotate": "Seat 1 starts the first round, and the start moves on one seat each round.",
    "random": "Who starts each round is drawn by lot.",
    "winner": "Seat 1 starts the first round, and whoever goes out starts the next.",
}
_LAPSES = {
    "forget_uno": f"forget to say Uno with one card left, and draw {PENALTY_CARDS}",
    "hesitate": "pause too long, which ends the turn",
    "suggest": f"suggest a play to another, and draw {PENALTY_CARDS}",
}


def _spelled_out(phase: Phase) -> str:
    kinds = {SET: "of one number", RUN: "numbers in a row", COLOUR: "of one colour"}
    if phase.kind == SET:
        return f"{phase.set_size} of one number with {phase.size} of another"
    return (
        f"{phase.set_size} {kinds[SET]} with " * bool(phase.set_size)
        + f"{phase.size} {kinds[phase.kind]}"
    )


def welcome(table: Table) -> list[str]:
    return [
        "Get rid of your cards: those that you are left with cost points. You may draw one first.",
        "Match the Uno pile by colour or number, or give a Skip-Bo pile the number that it needs.",
        f"Lay phase puts down {_spelled_out(table.phase)}. When you are done, choose End turn.",
    ]


def _goal(rules: Any) -> Iterator[str]:
    yield (
        f"Each round, players get {each_has(rules['hand_size'], 'card')}. It ends as soon as one"
        " of them has none left."
    )
    yield (
        f"The others get points for the cards in their hands: {points_of(9)} for a 0 to 9,"
        f" {points_of(10)} for a 10 to 12, {points_of(SKIP)} for a Skip, Reverse or Draw 2, and"
        f" {points_of(WILD)} for a wild."
    )
    yield (
        f"Points are bad: the lowest total after {counted(rules['rounds'], 'round')} wins. A tie"
        " goes to whoever went out in most rounds, and then by lot."
    )


_TURN = (
    "First you may draw one card. Choose Draw, or take the top card of the Uno pile or of a"
    " Skip-Bo pile: pick it, and then your hand. Once you have played, it is too late.",
    "Then play as many cards as you like, and choose End turn. You must draw or play something.",
)
_SKIP_BO = (
    "The three Skip-Bo piles count up from 0 or 1, in any colour. A wild is any number. At 12 a"
    " pile is set aside, and starts again."
)


def _piles(rules: Any) -> Iterator[str]:
    limit = rules["uno_plays_per_turn"]
    yield (
        "The Uno pile takes a card of its top card's colour, number or sign, or a wild, for which"
        " you name a colour."
    ) + f" You may play only {counted(limit, 'card')} there in a turn." * bool(limit)
    yield (
        "Skip, Reverse and Draw 2 go only on the Uno pile, and act when your turn ends. A Reverse"
        " turns the order of play round. A Skip costs the next player their turn. So does a Draw"
        " 2, and they draw two cards."
    )
    if rules["stack_draw_two"]:
        yield (
            "Whoever has to draw may stack a Draw 2 of their own that matches the Uno pile, and"
            " play on. The next player then has to draw for both. After a Skip, nobody stacks."
        )
    yield _SKIP_BO


def _phases(rules: Any) -> Iterator[str]:
    yield (
        "Each round has a phase, the same for all. A set is cards of one number, and a run is"
        " numbers in a row, in any colours. Wilds fill gaps, but each group needs a number card."
    )
    yield "When you hold the whole phase, choose Lay phase, name its groups, and pick its cards."
    yield (
        "You can't go out without it: until it is down, you keep as many cards as it takes."
        if rules["phase_to_go_out"]
        else "You can go out without it, but it sheds many cards at once."
    )
    yield "Once your phase is down, you may add cards to anybody's groups."
    yield (
        "You may then also put a card in place of a wild that stands for it, and must play that"
        " wild next. And as your draw, you may take a marked card from a group."
    )


def _fine_print(rules: Any) -> Iterator[str]:
    yield "The deck is a Skip-Bo, an Uno and a Phase 10 deck, shuffled together."
    yield _STARTERS[rules["starter"]]
    yield "A card that you took can't go back where it came from in that turn."
    yield "The Uno pile's last card can't be taken. A wild starts a Skip-Bo pile as 1."
    yield (
        "A group can spare a card if it keeps the size at which it was laid. A run may be split,"
        f" if both parts keep that size, up to {MAX_SPLITS} times in a round."
    )
    yield "An empty draw pile is remade from the Uno pile. If you can't draw or play, you pass."
    yield f"After {counted(rules['max_turns'], 'turn')}, a round ends and everybody gets points."


def rulebook(rules: Any, players: int) -> list[Passage]:
    phases = enumerate(plain(PHASES[: rules["rounds"]]), 1)
    lapses = [
        f"By chance, a player may {words}."
        for name, words in _LAPSES.items()
        if np.any(rules[name])
    ]
    return [
        Passage("The goal", list(_goal(rules))),
        Passage("Your turn", [*_TURN, *lapses]),
        Passage("The piles", list(_piles(rules))),
        Passage("Laying a phase", list(_phases(rules))),
        Passage("The phases", [f"Round {number}: {phase_words(one)}." for number, one in phases]),
        Passage("Fine print", list(_fine_print(rules)), folded=True),
    ]
