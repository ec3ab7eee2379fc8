"""A position on a real table, from the fields of a position file. docs/advise.md describes them."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from skipbo_sim.engine.game import Game
from skipbo_sim.games.shared.position import (
    WILD_NAMES,
    Count,
    Part,
    card_reader,
    check_copies,
    check_own_hand_size,
    from_one_text,
    has,
    impossible,
    left_to_draw,
    parsed,
    whose,
)
from skipbo_sim.games.skipbuno.adapters.text import (
    COLOUR_NAMES,
    FACE_NAMES,
    card_words,
    phase_words,
)
from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    DECK,
    DECK_SIZE,
    DRAW_TWO,
    FACES,
    REVERSE,
    SKIP,
    TOP_NUMBER,
    WILD,
    WILD_AS_COLOUR,
    WILD_AS_NUMBER,
    card_with,
    colour_of,
    copies_in_deck,
    face_of,
    in_hand,
)
from skipbo_sim.games.skipbuno.places.phases import PHASES
from skipbo_sim.games.skipbuno.rules import MAX_GROUPS, MAX_SEATS, MAX_SPLITS, MIN_SEATS, PILES
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, SET
from skipbo_sim.native.records import plain
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import known_name
from skipbo_sim.support.naming import called, worded
from skipbo_sim.support.options import Settings, whole_number
from skipbo_sim.support.wording import counted

_MOST_POINTS = 100_000
_DIRECTIONS = {"clockwise": 1, "anticlockwise": -1, "counterclockwise": -1}
_COLOURS = {name: at for at, colour in enumerate(COLOUR_NAMES) for name in (colour, colour[0])}
_COLOURS |= {"purple": _COLOURS["blue"], "pink": _COLOURS["red"]}
_FACES = {name.lower().replace(" ", ""): face for face, name in enumerate(FACE_NAMES)}
_FACES |= {"drawtwo": DRAW_TWO, "+2": DRAW_TWO}
_IN_HAND = {c + f: card_with(_COLOURS[c], _FACES[f]) for c in _COLOURS for f in _FACES}
_IN_HAND |= dict.fromkeys(WILD_NAMES, WILD)
_ON_TABLE = _IN_HAND | {f"wildas{name}": WILD_AS_COLOUR + at for name, at in _COLOURS.items()}
_ON_TABLE |= {f"wildas{number}": WILD_AS_NUMBER + number for number in range(TOP_NUMBER + 1)}
# A card's name has spaces of its own, so that in "red 5 blue Draw 2" only some of them part cards.
_ONE_CARD = rf"wild\s+as\s+\w+|(?:{'|'.join(_COLOURS)})\s+(?:draw\s+)?[^\s,;]+|[^\s,;]+"

_Held = Annotated[int, card_reader(_IN_HAND, '"red 5", "blue Skip", "green Draw 2" or "wild"')]
_Laid = Annotated[int, card_reader(_ON_TABLE, '"red 5", "blue Skip", "wild as 7" or "wild as red"')]
Held = Annotated[list[_Held], Field(max_length=DECK_SIZE), from_one_text(_ONE_CARD)]
Laid = Annotated[list[_Laid], Field(max_length=DECK_SIZE), from_one_text(_ONE_CARD)]


def _direction(given: object) -> int:
    return _DIRECTIONS[known_name("direction", given, _DIRECTIONS)]


class _Seat(Part):
    hand_size: Annotated[Count, Field(ge=1, le=DECK_SIZE)] | None = None
    score: Annotated[Count, Field(le=_MOST_POINTS)] = 0
    rounds_won: Count = 0
    groups: Annotated[list[Laid], Field(max_length=MAX_GROUPS)] = []


class _Position(Part):
    hand: Annotated[Held, Field(min_length=1)]
    uno_pile: Annotated[Laid, Field(min_length=1)]
    piles: Annotated[list[Laid], Field(max_length=PILES)] = []
    seats: Annotated[list[_Seat], Field(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    round: Count = 1
    started_by: Count = 1
    direction: Annotated[int, BeforeValidator(_direction)] = 1
    has_drawn: bool = False
    has_played: bool = False
    uno_plays: Count = 0
    must_draw: Annotated[Count, Field(le=DECK_SIZE, multiple_of=2)] = 0
    dead: Held = []
    rules: dict[str, Any] = {}


def _number(card: int, where: str) -> int | None:
    """None for a wild that doesn't say what it stands for."""
    if card == WILD:
        return None
    if WILD < card < WILD_AS_NUMBER or (card < WILD and face_of(card) > TOP_NUMBER):
        raise impossible(f"{where} can't hold {card_words(card)}")
    return face_of(card) if card < WILD else card - WILD_AS_NUMBER


def _colour(card: int, where: str) -> int | None:
    if WILD < card < WILD_AS_NUMBER:
        return card - WILD_AS_COLOUR
    _number(card, where)
    return colour_of(card) if card < WILD else None


def _the_one(keys: list[int | None], where: str, rule: str, example: str) -> int:
    """What all cards that say anything agree on."""
    said = set(keys) - {None}
    if not said:
        raise impossible(
            f"{where} has only wilds. "
            + worded(
                f'Say what one stands for, as in "{example}"',
                f"Pick one that shows what it stands for, such as the {example}",
            )
        )
    if len(said) > 1:
        raise impossible(f"{where} {rule}")
    return said.pop()  # type: ignore[return-value]


def _lowest(cards: list[int], where: str, rule: str) -> int:
    """The first number of cards that count up."""
    numbers = [_number(card, where) for card in cards]
    starts = [None if number is None else number - at for at, number in enumerate(numbers)]
    lowest = _the_one(starts, where, rule, "wild as 7")
    if lowest < 0 or lowest + len(cards) > TOP_NUMBER + 1:
        raise impossible(f"{where} has a wild below 0 or above {TOP_NUMBER}")
    return lowest


def _lay_group(cards: list[int], kind: int, group: Array, where: str) -> None:
    if kind == RUN:
        key = _lowest(cards, where, "is a run, which counts up by one. List it from its low end")
        for number, card in enumerate(cards, key):
            group["cards"][number] = card if card < WILD else WILD_AS_NUMBER + number
    elif kind == SET:
        numbers = [_number(card, where) for card in cards]
        key = _the_one(numbers, where, "is a set, whose cards have one number", "wild as 7")
    else:
        colours = [_colour(card, where) for card in cards]
        key = _the_one(colours, where, "must be of one colour", "wild as red")
    for card in cards:
        if card < WILD and kind != RUN:
            group["cards"][face_of(card) if kind == COLOUR else colour_of(card)] += 1
    group["kind"], group["key"], group["size"] = kind, key, len(cards)
    group["wilds"] = sum(card >= WILD for card in cards)


def _lay_phase(groups: list[list[int]], seat: int, table: Array) -> None:
    phase = plain(table["phase"])
    shapes = [(SET, phase.set_size)] * bool(phase.set_size) + [(phase.kind, phase.size)]
    splits = len(groups) - len(shapes)
    needed = f"round {table['round']}'s phase is {phase_words(phase)}"
    if splits < 0 or (splits and phase.kind != RUN):
        raise impossible(f"{has(seat)} {counted(len(groups), 'group')}, and {needed}")
    if table["splits"] + splits > MAX_SPLITS:
        raise impossible(f"its runs were split more than {MAX_SPLITS} times")
    table["splits"] += splits
    shapes += shapes[-1:] * splits
    for nth, (cards, (kind, least)) in enumerate(zip(groups, shapes, strict=True), 1):
        where, group = f"{whose(seat)} group {nth}", table["groups"][table["group_count"]]
        if len(cards) < least:
            raise impossible(f"{where} has {counted(len(cards), 'card')}, and {needed}")
        if len(cards) > np.iinfo(group["size"].dtype).max:
            raise impossible(f"{where} has {len(cards)} cards, more than a group can hold")
        _lay_group(cards, kind, group, where)
        group["least"], group["owner"] = least, seat
        table["group_count"] += 1


def _build_pile(cards: list[int], pile: Array, where: str, left: Counter[int]) -> None:
    """Cards further down that the file doesn't name are taken to be the commonest that fit."""
    rule = "counts up by one. " + worded("List it from the top down", "Pick its lowest card first")
    lowest = _lowest(cards[::-1], where, rule)
    if lowest + len(cards) > TOP_NUMBER:
        raise impossible(f"{where} has reached 12, so it is dead. Leave its place empty")
    if lowest == 0 and cards[-1] >= WILD:
        raise impossible(f"{where} starts with a wild as 0, and a wild starts a pile as 1")
    built = list(map(in_hand, cards))
    for number in range(lowest - 1, 0, -1):
        fitting = [card_with(colour, number) for colour in range(COLOURS)]
        built.append(max(fitting, key=lambda card: left[card]))
        left[built[-1]] -= 1
    pile["needs"], pile["size"] = lowest + len(cards), len(built)
    pile["cards"][min(lowest, 1) : pile["needs"]] = built[::-1]


def _stack_uno_pile(position: _Position, table: Array) -> None:
    cards, turn = position.uno_pile, table["turn"]
    if any(card == WILD or card >= WILD_AS_NUMBER for card in cards):
        raise impossible('a wild on the Uno pile has a colour. Write it as in "wild as red"')
    table["uno_top"], table["uno_size"] = cards[0], len(cards)
    table["uno_pile"][: len(cards)] = cards[::-1]
    if position.uno_plays > len(cards):
        raise impossible(
            worded(
                "uno_pile must list all the cards that uno_plays counts",
                "the Uno pile must show all your Uno plays so far",
            )
        )
    limit = int(table["rules"]["uno_plays_per_turn"]) or DECK_SIZE
    plays = whole_number(called("uno_plays", "Your Uno plays so far"), position.uno_plays, 0, limit)
    faces = Counter(face_of(card) for card in cards[:plays] if card < WILD)
    turn["uno_plays"], turn["reversed"], turn["draw_twos"] = (
        plays,
        faces[REVERSE] % 2,
        faces[DRAW_TWO],
    )
    turn["skips"] = faces[SKIP] + faces[DRAW_TWO] > 0
    turn["played_skip"] = faces[SKIP] > 0
    turn["drawn"], turn["played"] = position.has_drawn, position.has_played or plays > 0


def _face_draw_twos(position: _Position, turn: Array, rules: Settings) -> None:
    due = called("must_draw", "Cards due from a Draw 2")
    if not rules["stack_draw_two"]:
        raise impossible(
            f"{due} needs the rule {called('stack_draw_two')}. Without it, your turn is lost"
        )
    if turn["drawn"] or turn["played"]:
        raise impossible(f"{due} is answered before anything else is drawn or played")
    turn["must_answer"], turn["draw_twos"] = True, position.must_draw // 2


def _seat_players(position: _Position, table: Array) -> None:
    check_own_hand_size(position.seats[0].hand_size, position.hand)
    position.seats[0].hand_size = len(position.hand)
    if sum(seat.rounds_won for seat in position.seats) >= position.round:
        raise impossible(f"it is round {position.round}, and more rounds were won than are over")
    for at, (seat, record) in enumerate(zip(position.seats, table["seats"], strict=False)):
        if seat.score and position.round == 1:
            raise impossible(f"{has(at)} a score in round 1. Say which round it is")
        record["hand_size"] = seat.hand_size or table["rules"]["hand_size"][at]
        record["score"], record["rounds_won"] = seat.score, seat.rounds_won
        record["turns"], record["phase_down"] = 1, bool(seat.groups)
        if seat.groups:
            _lay_phase(seat.groups, at, table)


def _set_round(position: _Position, table: Array, rules: Settings) -> None:
    players = len(position.seats)
    table["round"] = whole_number(
        called("round", "Round"), position.round, 1, int(table["rules"]["rounds"])
    )
    table["phase"], table["direction"] = PHASES[position.round - 1], position.direction
    table["starter"] = (
        whole_number(called("started_by", "The seat that started"), position.started_by, 1, players)
        - 1
    )
    table["turns"] = table["round_turns"] = 1
    table["lapses_happen"] = np.any(rules["hesitate"]) or np.any(rules["suggest"])


def read_position(game: Game, fields: Mapping[str, object]) -> Array:
    """A state with only its table and the hand of seat 1, which is to move."""
    position = parsed(_Position, game, fields)
    rules = game.settle_rules(position.rules, len(position.seats))
    state = game.before_the_deal(rules, len(position.seats))
    table, hand = state["table"], state["hands"][0]
    laid = [card for seat in position.seats for group in seat.groups for card in group]
    built = [card for pile in position.piles for card in pile]
    named = list(map(in_hand, [*position.hand, *position.uno_pile, *position.dead, *laid, *built]))
    check_copies(named, copies_in_deck, card_words)
    _set_round(position, table, rules)
    _seat_players(position, table)
    _stack_uno_pile(position, table)
    if position.must_draw:
        _face_draw_twos(position, table["turn"], rules)
    left, table["piles"]["needs"] = Counter(DECK) - Counter(named), 1
    for at, cards in enumerate(position.piles):
        if cards:
            _build_pile(cards, table["piles"][at], f"pile {at + 1}", left)
    if min(left.values(), default=0) < 0:
        raise impossible("too few cards are left for those under the tops of the Skip-Bo piles")
    placed = DECK_SIZE - left.total() + int(table["seats"]["hand_size"][1:].sum())
    table["draw_size"] = left_to_draw(DECK_SIZE, placed, "hands, piles, groups and dead cards")
    np.add.at(table["dead"], np.array(position.dead, int), 1)
    np.add.at(hand["copies"], position.hand, 1)
    hand["faces"] = hand["copies"][:WILD].reshape(COLOURS, FACES).sum(axis=0)
    hand["cards"] = np.bitwise_or.reduce(1 << np.flatnonzero(hand["copies"][:WILD]))
    return state
