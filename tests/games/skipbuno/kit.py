"""Reading and building Skip-Buno-10 positions."""

from collections import Counter

from skipbo_sim.games.skipbuno.adapters.text import card_words, group_cards
from skipbo_sim.games.skipbuno.cards import WILD, WILD_AS_NUMBER, face_of
from skipbo_sim.games.skipbuno.moves import FIRST_GROUP, FIRST_PILE
from skipbo_sim.games.skipbuno.places.phases import PHASES
from skipbo_sim.games.skipbuno.rules import STARTERS
from skipbo_sim.native.records import editable
from skipbo_sim.positions.state import State, unpacked
from tests.games.skipbuno import oracle
from tests.support import opening

WORDS = [card_words(card) for card in range(WILD_AS_NUMBER + 13)]
CODES = {words: card for card, words in enumerate(WORDS)}
KINDS = ("set", "run", "colour")


def _counted(copies):
    return Counter({WORDS[card]: count for card, count in enumerate(copies) if count})


def _read_group(group):
    kind, cards = KINDS[group.kind], [WORDS[card] for card in group_cards(group)]
    key = oracle.COLOURS[group.key] if kind == "colour" else group.key
    return oracle.Group(kind, key, group.least, cards if kind == "run" else sorted(cards))


def _read_turn(turn):
    places = [oracle.UNO, "pile 1", "pile 2", "pile 3", *(f"group {n}" for n in range(1, 60))]
    assert (places[FIRST_PILE], places[FIRST_GROUP]) == ("pile 1", "group 1")
    barred = {place for bit, place in enumerate(places) if turn.barred_places >> bit & 1}
    return oracle.Turn(
        *(turn.drawn, turn.played, WORDS[turn.taken] if barred else None, barred, turn.owes_wild),
        *(turn.uno_plays, turn.reversed, turn.skips, turn.draw_twos),
        *(turn.played_skip, turn.must_answer),
    )


def read(state):
    """The position as the oracle keeps it."""
    whole = unpacked(state)
    table = whole.table
    seats, hands = table.seats[: table.players], whole.hands[: table.players]
    assert [seat.hand_size for seat in seats] == [sum(hand.copies) for hand in hands]
    return oracle.Position(
        rules=vars(table.rules) | {"starter": STARTERS[table.rules.starter]},
        hands=[_counted(hand.copies) for hand in hands],
        scores=[seat.score for seat in seats],
        times_out=[seat.rounds_won for seat in seats],
        down=[seat.phase_down for seat in seats],
        draw_pile=[WORDS[card] for card in whole.draw_pile.cards[: table.draw_size]],
        uno=[WORDS[card] for card in table.uno_pile[: table.uno_size]],
        piles=[
            [(n, WORDS[pile.cards[n]]) for n in range(pile.needs - pile.size, pile.needs)]
            for pile in table.piles
        ],
        groups=[_read_group(group) for group in table.groups[: table.group_count]],
        dead=_counted(table.dead),
        turn=_read_turn(table.turn),
        winner=table.winner if table.over else None,
        **{
            name: getattr(table, name)
            for name in ("splits", "round", "starter", "seat", "direction", "round_turns", "turns")
        },
    )


def all_cards(state):
    at = read(state)
    on_table = [card for pile in at.piles for _, card in pile]
    on_table += [card for group in at.groups for card in group.cards]
    return sum(at.hands, at.dead + Counter(map(oracle.bare, at.draw_pile + at.uno + on_table)))


class SameLuck:
    """Gives the oracle the luck that the engine has from `before` on: splitmix64, by stream."""

    _STRIDE = 0x9E3779B97F4A7C15

    def __init__(self, before, after):
        names = ("card_stream", "chance_stream", "rounds_stream")
        # The engine's streams stand one step ahead.
        self._streams = {n: int(before._fields[n]["position"]) - self._STRIDE for n in names}
        self._after = after

    def _word(self, stream):
        word = self._streams[stream] = (self._streams[stream] + self._STRIDE) % 2**64
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        return word ^ word >> 31

    def shuffled(self, deck):
        self._streams["card_stream"] = self._word("rounds_stream")
        return sorted(deck, key=CODES.get)

    def draw(self, pile):
        place = self._word("card_stream") * len(pile) >> 64
        pile[place], pile[-1] = pile[-1], pile[place]
        return pile.pop()

    def happens(self, chance):
        return chance > 0 and (self._word("chance_stream") >> 11) / 2**53 < chance

    def seat(self, players):
        return self._word("rounds_stream") * players >> 64

    def among(self, tied):
        assert self._after.winner - 1 in tied
        return self._after.winner - 1


def cards(text):
    """Short for a list of cards: "r5 bS gR yD w" and, for a wild on the table, "w5" or "wr"."""
    colours = {colour[0]: colour for colour in oracle.COLOURS}
    names = colours | {"S": "Skip", "R": "Reverse", "D": "Draw 2"}
    first_words = colours | {"w": "wild as"}
    return [
        "wild" if word == "w" else f"{first_words[word[0]]} {names.get(word[1:], word[1:])}"
        for word in text.split()
    ]


def _codes(text):
    return [CODES[card] for card in cards(text)]


def _set_hand(whole, seat, text):
    hand = whole["hands"][seat]
    hand["copies"], hand["faces"] = 0, 0
    for card in _codes(text):
        hand["copies"][card] += 1
        hand["faces"][face_of(card)] += card != WILD
    held = sum(1 << card for card in set(_codes(text)) - {WILD})
    hand["cards"] = held - (held >> 63 << 64)
    whole["table"]["seats"][seat]["hand_size"] = len(_codes(text))


def _set_group(group, kind, least, text):
    codes = _codes(text)
    group["kind"], group["least"], group["size"] = KINDS.index(kind), least, len(codes)
    group["wilds"] = sum(card >= WILD for card in codes)
    first = cards(text)[0].split()
    group["key"] = oracle.COLOURS.index(first[0]) if kind == "colour" else int(first[-1])
    for index, card in enumerate(codes):
        if kind == "run":
            group["cards"][group["key"] + index] = card
        elif card != WILD:
            group["cards"][card // 16 if kind == "set" else face_of(card)] += 1


def position(
    hand,
    uno="y0",
    piles=(),
    groups=(),
    down=None,
    phase=1,
    others=(),
    draw=None,
    seats=None,
    **rules,
):
    """Seat 1 to move. A group is (kind, least, cards), and `seats` sets fields of the seats.

    Cards are not taken from the draw pile, so the deck doesn't add up. The phase is down if there
    are groups, unless `down` says otherwise.
    """
    state = opening("skipbuno", **rules)
    whole = editable(state._game.engine.state, state._data)
    table = whole["table"]
    table["round"], table["phase"] = phase, PHASES[phase - 1]
    for seat, text in enumerate((hand, *others)):
        _set_hand(whole, seat, text)
    table["uno_size"], table["uno_top"] = len(_codes(uno)), _codes(uno)[-1]
    table["uno_pile"][: len(_codes(uno))] = _codes(uno)
    for pile, codes in zip(table["piles"], map(_codes, piles), strict=False):
        first = 0 if codes and codes[0] != WILD and face_of(codes[0]) == 0 else 1
        pile["size"], pile["needs"] = len(codes), first + len(codes)
        pile["cards"][first : first + len(codes)] = codes
    for group, described in zip(table["groups"], groups, strict=False):
        _set_group(group, *described)
    table["group_count"] = len(groups)
    table["seats"][0]["phase_down"] = bool(groups) if down is None else down
    if draw is not None:
        table["draw_size"] = len(_codes(draw))
        whole["draw_pile"]["cards"][: len(_codes(draw))] = _codes(draw)
    for name, values in (seats or {}).items():
        table["seats"][name][: len(values)] = values
    return State(state._game, whole.tobytes())
