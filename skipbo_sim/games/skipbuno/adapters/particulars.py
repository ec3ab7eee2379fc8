"""How a move breaks one of Skip-Buno-10's rules, with the numbers. legal.py words the rules."""

from skipbo_sim.games.skipbuno import legal, moves
from skipbo_sim.games.skipbuno.adapters.laying import (
    missing_cards,
    named_groups,
    next_in_phase,
    ways_to_lay,
)
from skipbo_sim.games.skipbuno.adapters.text import (
    COLOUR_NAMES,
    card_words,
    phase_words,
    place_words,
    uno_takes,
)
from skipbo_sim.games.skipbuno.cards import TOP_NUMBER, WILD, in_hand
from skipbo_sim.games.skipbuno.places.groups import number_in_run, splits_run
from skipbo_sim.games.skipbuno.places.phases import cards_in
from skipbo_sim.games.skipbuno.state import RUN, SET, Group, Hand, Table
from skipbo_sim.support.wording import a_number, capital, counted, listed


def _group_takes(group: Group, card: int) -> str:
    if group.kind != RUN:
        cards = f"{group.key}s" if group.kind == SET else f"{COLOUR_NAMES[group.key]} numbers"
        return f"takes only {cards} and wilds" + ", which are given no number" * (card > WILD)
    last = group.key + group.size - 1
    ends = [a_number(end) for end in (group.key - 1, last + 1) if 0 <= end <= TOP_NUMBER]
    takes = f"only {listed(ends, 'or')}, or a wild as that" if ends else "no more"
    return f"runs from {group.key} to {last}, so it takes {takes}"


def _orphans(group: Group, card: int) -> str:
    left = str(group.size - 1)
    if splits_run(group, card):
        below = number_in_run(card) - group.key
        left = f"{below} and {group.size - below - 1}"
    return f"was laid with {group.least} cards, and this leaves {left}"


def _of_a_group(group: Group, card: int, fault: int) -> str:
    return _group_takes(group, card) if fault == legal.NOT_FOR_GROUP else _orphans(group, card)


def _incomplete(table: Table, hand: Hand, move: int) -> str:
    if table.turn.to_lay:
        return "With that card here, you could not finish it."
    wilds, needed = hand.copies[WILD], f"You need {phase_words(table.phase)}"
    short = min(missing_cards(hand, groups) for groups in ways_to_lay(table.phase)) - wilds
    if short > 0:
        return f"{needed}, and are {counted(short, 'card')} short."
    short = missing_cards(hand, named_groups(table.phase, move)) - wilds
    if short > 0:
        return f"{needed}, and for those groups you are {counted(short, 'card')} short."
    return f"{needed}, and one of those groups would be all wilds."


def particulars(table: Table, hand: Hand, move: int, fault: int) -> str:
    turn, card, place = table.turn, moves.card_of(move), moves.place_of(move)
    where, phase = capital(place_words(place)), phase_words(table.phase)
    match fault:
        case legal.NOT_IN_HAND:
            return f"You hold no {card_words(in_hand(card))}."
        case legal.NO_MATCH:
            return f"Now that is {uno_takes(table)}."
        case legal.UNO_LIMIT:
            them = "them" if turn.uno_plays > 1 else "it"
            return f"You get {turn.uno_plays} a turn, and have used {them}."
        case legal.NOT_NEXT:
            pile = table.piles[place - moves.FIRST_PILE]
            return f"{where} needs {a_number(pile.needs) if pile.size else 'a 0 or a 1'}."
        case legal.NO_SUCH_GROUP:
            return f"It has {counted(table.group_count, 'group')}."
        case legal.PHASE_NOT_DOWN:
            return f"First lay {phase}."
        case legal.NOT_FOR_GROUP | legal.ORPHANS:
            return f"{where} {_of_a_group(table.groups[place - moves.FIRST_GROUP], card, fault)}."
        case legal.GOING_BACK:
            return f"You took the {card_words(turn.taken)} from there."
        case legal.MUST_KEEP:
            held = table.seats[table.seat].hand_size
            return f"It needs {cards_in(table.phase)}, and you hold {held}."
        case legal.DRAWING_LATE:
            return f"You have already {'drawn' if turn.drawn else 'played'}."
        case legal.WRONG_PHASE:
            return f"The phase is {phase}."
        case legal.INCOMPLETE:
            return _incomplete(table, hand, move)
        case legal.STILL_LAYING | legal.OUT_OF_ORDER:
            return f"Next comes {next_in_phase(table)}."
        case legal.UNANSWERED:
            return f"You have {2 * turn.draw_twos} cards to draw."
    return ""
