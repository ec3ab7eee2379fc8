"""Skip-Buno-10 in plain Python, written from the rules. Cards and moves are words.

`luck` decides all that is left to chance. Seats count from 0.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product

COLOURS = ("red", "yellow", "green", "blue")
NUMBERS = range(13)
PHASES = {
    1: [("set", 3), ("set", 3)],
    2: [("set", 3), ("run", 4)],
    3: [("set", 4), ("run", 4)],
    4: [("run", 7)],
    5: [("run", 8)],
    6: [("run", 9)],
    7: [("set", 4), ("set", 4)],
    8: [("colour", 7)],
    9: [("set", 5), ("set", 2)],
    10: [("set", 5), ("set", 3)],
}
UNO = "the Uno pile"


def whole_deck():
    skip_bo = [f"{('blue', 'green', 'red')[(n - 1) // 4]} {n}" for n in range(1, 13)] * 12
    uno_faces = [0, *[*range(1, 10), "Skip", "Reverse", "Draw 2"] * 2]
    uno = [f"{colour} {face}" for colour in COLOURS for face in uno_faces]
    phase_10 = [f"{colour} {n}" for colour in COLOURS for n in range(1, 13)] * 2
    return skip_bo + uno + phase_10 + ["blue Skip"] * 4 + ["wild"] * (18 + 8 + 8)


@dataclass
class Group:
    kind: str
    key: object  # A set's number, a run's lowest, or a colour.
    least: int
    cards: list  # A run in order, with wilds as in "wild as 5"; the others sorted.


@dataclass
class Turn:
    drawn: bool = False
    played: bool = False
    taken: str | None = None  # While it is still in the hand.
    taken_from: set = field(default_factory=set)
    owes_wild: bool = False
    uno_plays: int = 0
    reverses: bool = False
    skips: bool = False
    draw_twos: int = 0
    played_skip: bool = False
    must_answer: bool = False


@dataclass
class Position:
    rules: dict
    hands: list
    scores: list
    times_out: list
    down: list
    draw_pile: list
    uno: list
    piles: list  # Of (number, card), from the bottom up.
    groups: list
    dead: Counter
    splits: int
    round: int
    starter: int
    seat: int
    direction: int
    round_turns: int
    turns: int
    turn: Turn
    winner: int | None


def bare(card):
    return "wild" if card.startswith("wild") else card


def colour(card):
    return card.split()[-1 if card.startswith("wild") else 0]


def face(card):
    return None if card.startswith("wild") else card.split(" ", 1)[1]


def number(card):
    return int(face(card)) if face(card) and face(card).isdigit() else None


def points(card):
    if card == "wild":
        return 25
    return 15 if number(card) is None else 10 if number(card) >= 10 else 5


def belongs(card, group, value):
    """Whether a natural card suits the group; in a run, at `value`."""
    if number(card) is None:
        return False
    wanted = {"set": group.key, "run": value}
    return (
        colour(card) == group.key if group.kind == "colour" else number(card) == wanted[group.kind]
    )


def unfinished(groups):
    return next((group for group in groups if len(group.cards) < group.least), None)


def next_value(group):
    return group.key + len(group.cards) if group.kind == "run" else None


def can_finish(hand, groups):
    """By trial. Natural cards that suit a slot are all alike for what follows."""
    group = unfinished(groups)
    if group is None:
        return all(any(bare(card) != "wild" for card in group.cards) for group in groups)
    natural = next((c for c in +hand if belongs(c, group, next_value(group))), None)
    return any(hand[card] and finishes_with(card, hand, groups) for card in (natural, "wild"))


def finishes_with(card, hand, groups):
    group = unfinished(groups)
    group.cards.append(card)
    hand[card] -= 1
    possible = can_finish(hand, groups)
    hand[card] += 1
    group.cards.pop()
    return possible


def announcements(phase):
    """Each way to name the phase's groups, by its words."""
    choices = [
        COLOURS if kind == "colour" else range(14 - size) if kind == "run" else NUMBERS
        for kind, size in PHASES[phase]
    ]
    names = {"set": "a set of {}s", "run": "a run from {}", "colour": "a {} group"}
    for keys in product(*choices):
        if phase not in (1, 7) or keys[0] <= keys[1]:
            groups = [Group(k, key, n, []) for (k, n), key in zip(PHASES[phase], keys, strict=True)]
            yield "lay " + " and ".join(names[g.kind].format(g.key) for g in groups), groups


def named_groups(at):
    mine = at.groups if at.down[at.seat] else []
    return [(f"group {n}", group) for n, group in enumerate(mine, 1)]


def takes(at):
    if len(at.uno) > 1:
        yield bare(at.uno[-1]), UNO
    yield from ((pile[-1][1], f"pile {n}") for n, pile in enumerate(at.piles, 1) if pile)
    for place, group in named_groups(at):
        for index, card in enumerate(group.cards):
            parts = [index, len(group.cards) - index - 1]
            parts = [size for size in parts if size] if group.kind == "run" else [sum(parts)]
            if min(parts) >= group.least and (len(parts) == 1 or at.splits < 20):
                yield card, place


def plays(at, card):
    """Each place for a card of the hand, and what it is called there."""
    limit, top = at.rules["uno_plays_per_turn"], at.uno[-1]
    if not limit or at.turn.uno_plays < limit:
        if card == "wild":
            yield from ((f"wild as {named}", UNO) for named in COLOURS)
        elif colour(card) == colour(top) or face(card) == face(top):
            yield card, UNO
    for n, pile in enumerate(at.piles, 1):
        if card == "wild" or number(card) in ([pile[-1][0] + 1] if pile else [0, 1]):
            yield card, f"pile {n}"
    for place, group in named_groups(at):
        if group.kind != "run":
            yield from [(card, place)] * (card == "wild" or belongs(card, group, None))
            continue
        for value in {group.key - 1, next_value(group)} & set(NUMBERS):
            if card == "wild" or number(card) == value:
                yield f"wild as {value}" if card == "wild" else card, place


def swaps(at, card):
    for place, group in named_groups(at):
        wild = f"wild as {number(card)}" if group.kind == "run" else "wild"
        if wild in group.cards and belongs(card, group, number(card)):
            yield place


def may_shed(at, seat):
    needed = sum(size for _, size in PHASES[at.round])
    return at.down[seat] or not at.rules["phase_to_go_out"] or at.hands[seat].total() > needed


def answers(at, seat):
    """The Draw 2s that the seat could stack."""
    top, held = at.uno[-1], [card for card in +at.hands[seat] if face(card) == "Draw 2"]
    matches = [card for card in held if face(top) == "Draw 2" or colour(card) == colour(top)]
    return matches if may_shed(at, seat) else []


def legal_moves(at):
    if at.winner is not None:
        return set()
    hand, turn = at.hands[at.seat], at.turn
    if group := unfinished(at.groups):
        suited = [c for c in +hand if c == "wild" or belongs(c, group, next_value(group))]
        return {f"lay {card}" for card in suited if finishes_with(card, hand, at.groups)}

    if turn.must_answer:
        return {"draw", *(f"play {card} on {UNO}" for card in answers(at, at.seat))}

    moves, acted = set(), turn.drawn or turn.played
    if not acted:
        moves |= {f"take {card} from {place}" for card, place in takes(at)}
        moves |= {"draw"} if at.draw_pile or len(at.uno) > 1 else set()
    if not at.down[at.seat]:
        moves |= {words for words, groups in announcements(at.round) if can_finish(hand, groups)}
    for card in ["wild"] if turn.owes_wild else +hand if may_shed(at, at.seat) else []:
        barred = turn.taken_from if card == turn.taken and hand[card] == 1 else ()
        moves |= {f"play {c} on {place}" for c, place in plays(at, card) if place not in barred}
        moves |= {f"swap {card} for a wild in {p}" for p in swaps(at, card) if p not in barred}
    if not moves or (acted and not turn.owes_wild):
        moves.add("end the turn")
    return moves


def draw(at, seat, count, luck):
    for _ in range(count):
        if not at.draw_pile:
            at.draw_pile, at.uno = [bare(card) for card in at.uno[:-1]], at.uno[-1:]
        if at.draw_pile:
            at.hands[seat][luck.draw(at.draw_pile)] += 1


def give_up(at, card, place):
    turn = at.turn
    at.hands[at.seat] -= Counter([card])
    if card == turn.taken and place not in turn.taken_from and not turn.owes_wild:
        turn.taken, turn.taken_from = None, set()
    turn.played, turn.owes_wild = True, False


def at_place(at, place):
    kind, n = place.split()
    return (at.piles if kind == "pile" else at.groups)[int(n) - 1]


def add(group, card):
    if group.kind != "run":
        group.cards = sorted([*group.cards, card])
    elif int(card.split()[-1]) < group.key:
        group.cards, group.key = [card, *group.cards], group.key - 1
    else:
        group.cards.append(card)


def play(at, card, place):
    give_up(at, bare(card), place)
    if place == UNO:
        at.uno.append(card)
        at.turn.uno_plays += 1
        at.turn.reverses ^= face(card) == "Reverse"
        at.turn.skips |= face(card) in ("Skip", "Draw 2")
        at.turn.draw_twos += face(card) == "Draw 2"
        at.turn.played_skip |= face(card) == "Skip"
        at.turn.must_answer = False
    elif place.startswith("group"):
        add(at_place(at, place), card)
    else:
        pile = at_place(at, place)
        pile.append((pile[-1][0] + 1 if pile else 1 if card == "wild" else number(card), card))
        if pile[-1][0] == 12:
            at.dead.update(card for _, card in pile)
            pile.clear()


def take(at, card, place):
    at.hands[at.seat][bare(card)] += 1
    at.turn = Turn(drawn=True, taken=bare(card), taken_from={place})
    if not place.startswith("group"):
        (at.uno if place == UNO else at_place(at, place)).pop()
        return
    group = at_place(at, place)
    index = group.cards.index(card)
    lower, upper = group.cards[:index], group.cards[index + 1 :]
    if group.kind == "run" and lower and upper:
        group.cards = lower
        at.groups.append(Group("run", group.key + index + 1, group.least, upper))
        at.turn.taken_from.add(f"group {len(at.groups)}")
        at.splits += 1
    else:
        group.cards = lower + upper
        if group.kind == "run" and not lower:
            group.key += 1


def swap(at, card, place):
    group = at_place(at, place)
    give_up(at, card, place)
    if group.kind == "run":
        group.cards[number(card) - group.key] = card
    else:
        group.cards.remove("wild")
        add(group, card)
    at.hands[at.seat]["wild"] += 1
    at.turn.owes_wild = True


def chance_of(at, lapse, seat):
    chances = at.rules[lapse]
    return chances[seat] if isinstance(chances, list) else chances


def begin_turn(at, seat, luck):
    at.seat, at.turn = seat % len(at.hands), Turn()
    at.turns += 1
    at.round_turns += 1
    for other in range(len(at.hands)):
        if other != at.seat and luck.happens(chance_of(at, "suggest", other)):
            draw(at, other, 4, luck)


def end_turn(at, luck):
    if at.turn.must_answer:
        draw(at, at.seat, 2 * at.turn.draw_twos, luck)
        at.turn = Turn()
    if at.hands[at.seat].total() == 1 and luck.happens(chance_of(at, "forget_uno", at.seat)):
        draw(at, at.seat, 4, luck)
    if at.round_turns == at.rules["max_turns"]:
        end_round(at, None, luck)
        return
    at.direction *= -1 if at.turn.reverses else 1
    following = (at.seat + at.direction) % len(at.hands)
    due = at.turn.draw_twos
    if at.rules["stack_draw_two"] and due and not at.turn.played_skip and answers(at, following):
        begin_turn(at, following, luck)
        at.turn = Turn(draw_twos=due, must_answer=True)
        return
    draw(at, following, 2 * due, luck)
    begin_turn(at, following + at.direction * at.turn.skips, luck)


def end_round(at, out, luck):
    seats = range(len(at.hands))
    for seat in seats:
        at.scores[seat] += sum(map(points, at.hands[seat].elements()))
        at.times_out[seat] += seat == out
    if at.round == at.rules["rounds"]:
        standings = [(at.scores[seat], -at.times_out[seat]) for seat in seats]
        at.winner = luck.among([seat for seat in seats if standings[seat] == min(standings)])
        return

    at.draw_pile = luck.shuffled(whole_deck())
    sizes = at.rules["hand_size"]
    at.hands = [Counter(luck.draw(at.draw_pile) for _ in range(sizes[seat])) for seat in seats]
    while number(card := luck.draw(at.draw_pile)) is None:
        at.draw_pile.append(card)
    at.uno, at.piles, at.groups, at.dead = [card], [[], [], []], [], Counter()
    at.down = [False for _ in seats]
    at.round, at.round_turns, at.direction, at.splits = at.round + 1, 0, 1, 0
    moved_on = (at.starter + 1) % len(seats)
    starters = {"rotate": moved_on, "random": luck.seat(len(seats))}
    at.starter = starters.get(at.rules["starter"], moved_on if out is None else out)
    begin_turn(at, at.starter, luck)


def make(at, move, luck):
    verb, _, rest = move.partition(" ")
    if move == "draw" and at.turn.must_answer:
        end_turn(at, luck)
    elif move == "draw":
        at.turn.drawn = True
        draw(at, at.seat, 1, luck)
    elif move == "end the turn":
        end_turn(at, luck)
    elif move.startswith("lay a "):
        at.groups += dict(announcements(at.round))[move]
        at.down[at.seat] = True
    elif verb == "lay":
        group = unfinished(at.groups)
        give_up(at, rest, None)
        add(
            group, f"wild as {next_value(group)}" if (rest, group.kind) == ("wild", "run") else rest
        )
    else:
        act, joint = {"play": (play, " on "), "take": (take, " from ")}.get(
            verb, (swap, " for a wild in ")
        )
        act(at, *rest.split(joint))
    if not at.hands[at.seat].total():
        end_round(at, at.seat, luck)
    while at.winner is None and not at.turn.owes_wild and not unfinished(at.groups):
        if not luck.happens(chance_of(at, "hesitate", at.seat)):
            break
        end_turn(at, luck)
