"""A view tells a compiled bot exactly what it tells a plain one, in every game."""

import re
from pathlib import Path

import pytest

from skipbo_sim.engine.schema import Gives
from skipbo_sim.games import NAMES, find_game
from tests.support import opening, played

ARGUMENTS = {
    "seat": "view.next_seat",
    "pile": "1 + view.turn % 3",
    "door": "2",
    "number": "1 + view.turn % 13",
    "jackpot": "view.turn % 2 == 0",
    "card": "view.turn % 65",
    "colour": "view.turn % 4",
    "face": "view.turn % 16",
    "group": "view.groups",
    "count": "7",
    "move": "moves[0]",
}
SHORT = {"jackpot": {"stock_size": 6}, "classic": {"stock_size": 3}, "skipbuno": {"rounds": 2}}


def reading(member):
    arguments = ", ".join(f"{name}={ARGUMENTS[name]}" for name in member.signature.parameters)
    value = f"view.{member.name}" + ("" if member.is_attribute else f"({arguments})")
    if member.gives is Gives.MOVE:
        value = f"place_of({value}, moves)"
    elif member.gives is Gives.LIST:
        value = f"weighed({value})"
    elif member.kind is float:
        value = f"int(1000 * {value})"
    return f"({value} if view.groups else 0)" if "group" in member.signature.parameters else value


def know_all(game, plain):
    """A bot whose every move hangs on every member, and which fails if a tactic is illegal."""
    members = game.schema
    of_view = [reading(m) for m in members.of_view.values() if m.gives is not Gives.MOVES]
    of_move = [f"move.{name}" for name in members.of_move]
    source = f"""
def place_of(tactic, moves):
    if tactic is None:
        return -1
    assert tactic in moves
    return len([move for move in moves if move != tactic])

def weighed(numbers):
    return sum([(place + 1) * number for place, number in enumerate(numbers)])

def know_all(view):
    {"next(n for n in (1,))" if plain else ""}
    moves = view.legal_moves()
    total = view.memory[5] + view.rules.max_turns + {" + ".join(of_view)}
    for move in moves:
        total += {" + ".join(of_move)}
    view.memory[5] = total % 1000
    return moves[total % len(moves)] if total % 3 == 0 else view.greedy_move()
"""
    space = {}
    exec(source, space)
    return space["know_all"]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_compiled_and_plain_bots_play_the_same_games(name, capsys):
    game = find_game(name)
    compiled = played(name, [know_all(game, plain=False)] * 4, 3, **SHORT[name])
    assert "plain Python" not in capsys.readouterr().err
    plain = played(name, [know_all(game, plain=True)] * 4, 3, **SHORT[name])
    assert capsys.readouterr().err.count("plain Python") == 1
    assert compiled.state.tobytes() == plain.state.tobytes()
    assert list(compiled.columns["moves"]) == list(plain.columns["moves"])


@pytest.mark.parametrize("name", NAMES)
def test_the_reference_lists_every_member(name):
    game = find_game(name)
    page = (Path(__file__).parents[2] / "docs/view.md").read_text(encoding="utf-8")
    sections = dict(part.split("\n", 1) for part in page.split("\n## "))
    shared = [] if name == "skipbuno" else ["Jackpot and classic"]
    text = "".join(sections[heading] for heading in ("Every game", *shared, game.title))
    rows = [row.split("|")[1] for row in text.splitlines() if row.startswith("| `")]
    listed = set(re.findall(r"`((?:view|move)\.\w+)", " ".join(rows)))
    assert listed == {
        *(f"view.{member}" for member in dir(opening(name).view(1))),
        *(f"move.{member}" for member in game.schema.of_move),
    }
