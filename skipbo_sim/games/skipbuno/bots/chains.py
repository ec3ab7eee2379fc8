"""The longest chain that a hand can play on the Uno pile.

Cards of one colour follow each other freely, so the search is only over the hops between colours.
A colour is opened when the chain can pause in it to play all its other cards.
"""

from typing import Annotated, Any

from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    FACES,
    NUMBER_CARDS,
    TOP_NUMBER,
    WILD,
    WILD_AS_COLOUR,
    card_with,
    colour_of,
    face_of,
    just,
    of_colour,
    of_face,
)
from skipbo_sim.games.skipbuno.moves import UNO, play
from skipbo_sim.games.skipbuno.places.hands import take_from_hand
from skipbo_sim.games.skipbuno.places.uno import colour_shown
from skipbo_sim.games.skipbuno.state import Hand
from skipbo_sim.native.bits import highest, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Int8, Int16, Record
from skipbo_sim.support.arrays import Array

MAX_HOPS = 8
# What shedding a card is worth. An action card has nowhere else to go, and is worth 1 more.
CARD_WORTH = 64
_NO_CARD = -1


class _Hop(Record):
    """Plays `leaving`, if any, in the old colour, and then `entering` in the new one."""

    leaving: Int8
    entering: Int8


class Chain(Record):
    worth: int
    hop_count: int
    hops: Annotated[ArrayOf[_Hop], MAX_HOPS]


class Link(Record):
    """Where a chain stands."""

    cards: int
    twins: int
    wanted: int  # How many cards are worth shedding, in 16 bits for each colour.
    actions: int  # The same for action cards.
    opened: int  # Every card of the opened colours.
    direct: int  # Hops still to try: cards that match the top card's face,
    bridged: int  # cards that match the face of a card in this colour,
    named: int  # and colours for a wild to name, as their 0s.
    worth: int
    wilds: Int16
    room: Int16
    hop: _Hop


class _Path(Record):
    links: Annotated[ArrayOf[Link], MAX_HOPS + 1]


@inlined
def with_faces_of(cards: int) -> int:
    """Every card that shares its face with one of these."""
    cards |= cards >> 2 * FACES
    cards = (cards | cards >> FACES) & of_colour(0)
    cards |= cards << FACES
    return cards | cards << 2 * FACES


@inlined
def with_colours_of(cards: int) -> int:
    whole = 0
    for colour in range(COLOURS):
        whole |= of_colour(colour) if cards & of_colour(colour) else 0
    return whole


@inlined
def _total(by_colour: int) -> int:
    by_colour += by_colour >> 2 * FACES
    return (by_colour + (by_colour >> FACES)) & of_colour(0)


@inlined
def worth_within(link: Link, colours: int) -> int:
    """The chain's worth if it could go on to play any card of those colours."""
    cards = min(link.room, _total(link.wanted & colours))
    return link.worth + CARD_WORTH * cards + min(link.room, _total(link.actions & colours))


@inlined
def count_in(link: Any, card: int, copies: int) -> None:
    link.wanted += copies << (card - face_of(card))
    link.actions += (copies << (card - face_of(card))) * (face_of(card) > TOP_NUMBER)


@inlined
def _use(link: Link, card: int, unwanted: int) -> None:
    link.room -= 1
    link.cards ^= just(card) & ~link.twins
    link.twins &= ~just(card)
    if not unwanted & just(card):
        count_in(link, card, -1)
        link.worth += CARD_WORTH + (face_of(card) > TOP_NUMBER)


@inlined
def _find_hops(link: Link, to_beat: int) -> None:
    top = link.hop.entering
    here = of_colour(colour_shown(top))
    top_face = of_face(face_of(top)) if top < WILD else 0
    within_reach = -1 if link.wilds else here | with_colours_of(link.cards & top_face)
    for _ in range(0 if link.wilds else COLOURS - 1):
        within_reach |= with_colours_of(link.cards & with_faces_of(link.cards & within_reach))
    link.direct = link.bridged = link.named = 0
    if link.room == 0 or worth_within(link, within_reach | link.opened) <= to_beat:
        return
    link.direct = link.cards & top_face & ~here
    if link.room > 1:
        link.bridged = link.cards & with_faces_of(link.cards & here) & ~here
        link.named = with_colours_of(link.wanted) & ~here & ~link.opened & of_face(0)
        link.named *= link.wilds > 0


@inlined
def _hop_on(link: Link, after: Link, unwanted: int) -> None:
    """Make the most promising hop that is left: to a new colour, and without a wild."""
    copy_record(after, link)
    colour = colour_shown(link.hop.entering)
    new = ~link.opened if (link.bridged | link.direct | link.named) & ~link.opened else -1
    if link.bridged & new:
        entering = lowest(link.bridged & new)
        link.bridged ^= just(entering)
        after.hop.leaving = card_with(colour, face_of(entering))
        after.opened |= of_colour(colour)
        _use(after, after.hop.leaving, unwanted)
        _use(after, entering, unwanted)
    elif link.direct & new:
        entering = lowest(link.direct & new)
        link.direct ^= just(entering)
        after.hop.leaving = _NO_CARD
        _use(after, entering, unwanted)
    else:
        named = colour_of(lowest(link.named))
        link.named = without_lowest(link.named)
        entering, after.hop.leaving = WILD_AS_COLOUR + named, _NO_CARD
        after.opened |= of_colour(colour) | of_colour(named)
        after.wilds -= 1
        after.room -= 1
    after.hop.entering = entering


@compiled
def longest_chain(start: Link, unwanted: int, chain: Chain, budget: int) -> int:
    """Put in `chain` any that beats its worth, and return the budget of positions left.

    `unwanted` cards can be shed elsewhere, so they count for nothing but may serve in a hop.
    """
    links = scratch(_Path).links
    copy_record(links[0], start)
    depth, arrived = 0, True
    while depth >= 0:
        link = links[depth]
        if arrived:
            budget -= 1
            worth = worth_within(link, link.opened | of_colour(colour_shown(link.hop.entering)))
            if worth > chain.worth:
                chain.worth, chain.hop_count = worth, depth
                for hop in range(depth):
                    copy_record(chain.hops[hop], links[hop + 1].hop)
            if budget <= 0 or chain.worth >= worth_within(start, -1):
                break
            _find_hops(link, chain.worth)
        arrived = depth < MAX_HOPS and link.direct | link.bridged | link.named != 0
        if arrived:
            _hop_on(link, links[depth + 1], unwanted)
        depth += 1 if arrived else -1
    return budget


@inlined
def _pauses_before(hop: _Hop) -> bool:
    return hop.leaving != _NO_CARD or hop.entering > WILD


@inlined
def _dearest(cards: int) -> int:
    """An action card, or else the highest number."""
    actions = cards & ~NUMBER_CARDS
    face = highest(with_faces_of(actions or cards) & of_colour(0))
    return lowest(cards & of_face(face))


@compiled
def write_chain(
    chain: Chain, start: Link, hand: Hand, unwanted: int, moves: Array, count: int
) -> int:
    """Add as many of the chain's plays as fit to `moves`, and count them all. Uses up `hand`."""
    room, opened, colour = start.room, 0, colour_shown(start.hop.entering)
    for hop in chain.hops[: chain.hop_count]:
        opened |= of_colour(colour) if _pauses_before(hop) else 0
        for card in (hop.leaving, hop.entering):
            if card != _NO_CARD:
                take_from_hand(hand, min(card, WILD))
                room -= 1
        colour = colour_shown(hop.entering)
    opened |= of_colour(colour)

    chosen, unwritten = scratch(Hand), 0
    copy_record(chosen, hand)
    for _ in range(min(room, len(moves) - count - 2 * MAX_HOPS)):
        if not hand.cards & opened & ~unwanted:
            break
        card = _dearest(hand.cards & opened & ~unwanted)
        take_from_hand(hand, card)
        unwritten |= just(card)

    colour = colour_shown(start.hop.entering)
    for index in range(chain.hop_count + 1):
        if index == chain.hop_count or _pauses_before(chain.hops[index]):
            while unwritten & of_colour(colour):
                card = lowest(unwritten & of_colour(colour))
                unwritten ^= just(card)
                for _ in range(chosen.copies[card] - hand.copies[card]):
                    moves[count] = play(card, UNO)
                    count += 1
        if index < chain.hop_count:
            for card in (chain.hops[index].leaving, chain.hops[index].entering):
                if card != _NO_CARD:
                    moves[count] = play(card, UNO)
                    count += 1
            colour = colour_shown(chain.hops[index].entering)
    return count
