"""A bot written in a notebook cell."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

CELLS = [
    "import skipbo_sim as sim\nUNTIL = 0",
    "def is_early(view):\n    return view.turn < UNTIL",
    """
def thrifty(view):
    move = view.greedy_move()
    if move.purple and is_early(view):
        return view.play_number() or view.play_wild() or view.discard_highest()
    return move

def moves_of(run):
    return run.games.collect()["moves"].to_list()
""",
    "greedy, first = (sim.simulate('jackpot', bot, 2000, jobs=2) for bot in ('greedy', thrifty))",
    "assert moves_of(first) == moves_of(greedy)",
    "UNTIL = 10",
    "assert moves_of(sim.simulate('jackpot', thrifty, 2000, jobs=2)) != moves_of(greedy)",
    "assert 'won after' in str(first.replay(3))",
]


def test_a_cells_bot_compiles_and_follows_an_edited_global():
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    root = {"metadata": {"path": str(Path(__file__).parents[2])}}
    NotebookClient(notebook, timeout=300, kernel_name="python3", resources=root).execute()
    assert "plain Python" not in str([cell.outputs for cell in notebook.cells])
