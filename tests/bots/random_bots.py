"""Writes small bots at random from the constructs that people use, and plays each in both forms.

The long form: python -m tests.bots.random_bots 300
"""

import functools
import linecache
import random
import re
import sys
from collections import Counter
from contextlib import redirect_stderr
from io import StringIO
from unittest.mock import patch

from skipbo_sim.bots.own import player
from skipbo_sim.native.user_code.reasons import NotCompiledError
from tests.support import played

# A word in capitals between < and > is filled in from its own list. Lists start with their leaves.
LEAVES = 4
GRAMMAR = {
    "INT": """view.turn; view.chips(); view.stock_top() - 7; n; <INT> + <INT>; <INT> - <INT>
        <INT> * <INT>; <INT> // -3; <INT> // (1 + abs(<INT>)); <INT> % 5; <INT> % -4; -<INT>
        <INT> ** 2; <INT> << 3; <INT> >> 1; <INT> & 6; <INT> ^ <INT>; int(<FLOAT>); round(<FLOAT>)
        math.floor(<FLOAT>); math.ceil(<FLOAT>); math.gcd(<INT>, 12); divmod(<INT>, -7)[1]
        len(<LIST>); sum(<LIST>); max(<LIST>, default=0); min(<LIST> + [9]); max(<INT>, <INT>)
        (<LIST> + [3])[-1]; <LIST>.count(<INT>); len(set(<LIST>)); SIZES[<INT> % 3]
        (<INT> if <BOOL> else <INT>); <BOOL> + <BOOL>; (<INT> or <INT>); twice(<INT>)
        max(<LIST> + [1], key=lambda v: v % 3); <MOVE>.number; view.cost(<MOVE>)
        int(np.array(<LIST> + [0]).argmax()); {1: 5, 2: <INT>}.get(<INT> % 4, 0)
        view.random_below(5); <INT> * 3 ** 38 % 11""",
    "FLOAT": """x; view.turn / 10; 0.1; view.random(); <INT> / 3; <INT> / (1 + abs(<INT>))
        <FLOAT> + <FLOAT>; <FLOAT> * <INT>; <FLOAT> - <INT>; <FLOAT> // 0.3; <FLOAT> % -0.7
        <FLOAT> ** 3; abs(<FLOAT>) ** 0.5; 2 ** (<INT> % 5 - 2); round(<FLOAT>, 1); abs(<FLOAT>)
        math.sqrt(abs(<FLOAT>)); math.exp(<FLOAT> % 3); math.log(1 + abs(<INT>)); math.tanh(<FLOAT>)
        sum([v / 10 for v in <LIST>]); max(<FLOAT>, <INT>); WEIGHTS[<INT> % 4]; twice(<FLOAT>)
        (<FLOAT> if <BOOL> else <INT>); (TABLE * <FLOAT>).sum(); TABLE[<INT> % 20]
        min([v * 0.1 for v in <LIST>], default=0.5); TABLE @ (TABLE + <FLOAT>)""",
    "BOOL": """(n > 3); (view.turn % 2 == 0); (x < 0.5); view.can_afford(2); (<INT> < <FLOAT>)
        (<FLOAT> == <FLOAT>); (<INT> in <LIST>); (<INT> in {1, 2, 13}); (<INT> not in (0, 5))
        (not <LIST>); (<BOOL> and <BOOL>); (<BOOL> or <BOOL>); (0 < <INT> <= <INT>)
        any([v > 9 for v in <LIST>]); all([v % 2 for v in <LIST>]); (<LIST> == <LIST>)
        ((<INT>, <FLOAT>) < (<INT>, <FLOAT>)); <MOVE>.is_play; (<MOVE> == <MOVE>)""",
    "LIST": """view.hand; row; list(range(20)); [m.number for m in moves]; <LIST>[1:]; <LIST>[::-1]
        <LIST>[:<INT> % 7 - 3]; <LIST>[-2::-2]; (<LIST> + <LIST>); (<LIST> * 2); sorted(<LIST>)
        sorted(<LIST> * 4, key=lambda v: v % 3); sorted(<LIST>, key=lambda v: v // 4, reverse=True)
        sorted(set(<LIST>)); [v - n for v in <LIST> if v % 3]; list(range(<INT> % 9, -2, -2))
        [a * b for a, b in zip(<LIST>, <LIST>)]; [i + v for i, v in enumerate(<LIST>, 1)]""",
    "MOVE": """moves[0]; moves[-1]; view.greedy_move(); moves[n % len(moves)]
        sorted(moves, key=lambda m: <RANK>)[0]; sorted(moves, key=lambda m: <RANK>, reverse=True)[0]
        max(moves, key=lambda m: <RANK>); min(moves[::-1], key=lambda m: <RANK>)
        sorted(list(moves) * 4, key=lambda m: <RANK>)[len(moves)]; (view.play_stock() or <MOVE>)""",
    "RANK": """m.is_play; m.number // 5; -view.cost(m); (m.is_play, -m.pile)
        m.from_stock - m.number / 100; WEIGHTS[m.pile - 1] * m.is_wild""",
    "STEP": r"""n = <INT>; x = <FLOAT>; row = <LIST>; n += <INT>; x += <FLOAT>; x *= 0.5
        row.append(<INT>); row.sort(key=lambda v: -v % 4); row.insert(<INT>, 2); row.reverse()
        row[1:3] = <LIST>; if row: n = row.pop(); if <BOOL>: n, x = <INT>, <FLOAT>
        for v in <LIST>:\n    x += v / 7; while n > 20:\n    n //= 2
        counts = [0] * 14\nfor v in view.hand:\n    counts[v] += 1\nrow = counts
        seen = {0: 0}\nfor v in <LIST>:\n    seen[v] = seen.get(v, 0) + 1\nrow = list(seen.values())
        kinds = {1}\nfor v in <LIST>:\n    kinds.add(v % 5)\nn = len(kinds)
        parts = [row + [0], [n]]\nfor part in parts:\n    part[0] = <INT>\nrow = parts[0]
        view.memory[<INT> % 4] += <INT> % 100; n = int(view.memory[1])""",
    # These differ under numba, or fail in Python. About one bot in three gets one.
    "RISK": r"""row = list(set(<LIST>)); n = <INT> * 10**18 % 13; x = <INT> ** -1; x = 1 / <INT>
        n = view.hand[4]; x = math.log(<FLOAT>); n = ~<BOOL>; view.memory[0] += <FLOAT>
        if <BOOL>: late = 1\nn += late; halves = [0, 0]\nhalves[0] += <FLOAT>\nx = halves[0]
        n = <INT> << 62 >> 60; x = <FLOAT> ** 0.5; x = math.hypot(x, n); n = max(<LIST>)
        for v in {n, 17, 8}: x = x / 2 + v; n = {13: 1, 1: 2}[view.hand[0]]; n = 2 ** <INT> % 9""",
}
FRAME = """
import math
import numpy as np
SIZES, WEIGHTS, TABLE = (3, -1, 8), [1, 2.5, -3, 0.1], np.arange(20) / 7

def twice(value):
    return value + value

def bot(view):
    moves, n, x, row = view.legal_moves(), view.seat, 0.25, view.hand
{steps}
    total = n + int(x % 1 * 2**52) % 9973 + sum([(i + 1) * v for i, v in enumerate(row)])
    view.memory[9] = (view.memory[9] * 31 + total % 9973) % 9973
    return {move} if view.memory[9] % 2 else moves[view.memory[9] % len(moves)]
"""


def _written(kind, dice, depth):
    forms = re.split(r"; |\n +", GRAMMAR[kind])
    form = dice.choice(forms if depth > 0 else forms[:LEAVES])
    text = re.sub(r"<([A-Z]+)>", lambda part: _written(part[1], dice, depth - 1), form)
    return f"({text})" if kind in ("INT", "FLOAT") and "<" in form else text


def source_of(seed):
    dice = random.Random(seed)
    kinds = ["STEP"] * 5 + ["RISK"] * (dice.random() < 1 / 3)
    steps = [
        _written(kind, dice, 3).replace(r"\n", "\n") for kind in dice.sample(kinds, len(kinds))
    ]
    body = "\n".join(f"    {line}" for step in steps for line in step.splitlines())
    return FRAME.format(steps=body, move=_written("MOVE", dice, 2))


def defined(source, name="bot"):
    space, file = {"__name__": "__main__"}, f"<bot {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), space)
    return space[name]


def _refuse(*_):
    raise NotCompiledError("the test says so")


def outcome(bot, is_compiled, game="jackpot", players=2, **rules):
    """The last position and the rows, or the error; and what was said on the way.

    The trial games are left out, since they would hide a fault of the compiler's.
    """
    changes = {"_compiled": {}, "_records": {}, "first_difference": lambda *_: None}
    changes |= {} if is_compiled else {"CompiledBot": _refuse}
    with patch.multiple(player, **changes), redirect_stderr(StringIO()) as said:
        try:
            batch = played(game, [bot] * players, 2, **(rules or {"max_turns": 30}))
        except Exception as error:
            return repr(error), said.getvalue()
    rows = {name: column.tolist() for name, column in batch.columns.items()}
    return (batch.state.tobytes(), rows), said.getvalue()


def verdict(bot, **settings):
    """How the bot ran, and what was said. It fails if the forms differ."""
    play = functools.partial(outcome, bot, **settings)
    (compiled, said), (plain, _) = play(True), play(False)
    assert compiled == plain, [said, *(one for one in (compiled, plain) if isinstance(one, str))]
    if "runs as plain Python" in said:
        return "plain", said
    if isinstance(plain, str):
        return "fails alike", plain
    return "partly compiled" if "some moves as plain Python" in said else "compiled", said


if __name__ == "__main__":
    counts = Counter()
    for number in range(*map(int, sys.argv[1:])):
        try:
            how, words = verdict(defined(source_of(number)))
        except AssertionError as difference:
            how, words = "DIFFERS", str(difference)
        counts[how] += 1
        print(number, how, words.rpartition("because ")[2].strip(), flush=True)
    print(dict(counts))
