"""Commands that list what a game has."""

import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

from skipbo_sim.cli import shared

if TYPE_CHECKING:
    from skipbo_sim.core.options import Option


def _print_item(text: str, first: str, rest: str) -> None:
    print(textwrap.fill(text, 100, initial_indent=first, subsequent_indent=rest))


def _print_options(options: Iterable["Option"], indent: str, *, with_basis: bool) -> None:
    from skipbo_sim.core.options import spelled

    for option in options:
        basis = f"  [{option.basis}]" if with_basis else ""
        print(f"{indent}{option.name} = {spelled(option.default)}{basis}")
        _print_item(f"{option.meaning}: {option.allowed}.", indent + "    ", indent + "    ")


def rules(game: shared.GameName = "jackpot") -> None:
    """Show a game's printed rules, our rulings, and its options."""
    from skipbo_sim.games import find_game

    found = find_game(game)
    print(f"{found.title}, for {found.players[0]} to {found.players[-1]} players")
    parts = {
        "As printed": found.printed_rules,
        "Our rulings, where the text is silent": found.rulings,
    }
    for heading, sentences in parts.items():
        print(f"\n{heading}:")
        for sentence in sentences:
            _print_item(sentence, "  - ", "    ")
    print("\nOptions, with their defaults and where those come from. Set with --rule NAME=VALUE:")
    _print_options(found.options, "  ", with_basis=True)


def bots(game: shared.GameName = "jackpot") -> None:
    """List a game's bots and their parameters."""
    from skipbo_sim.games import find_game

    found = find_game(game)
    print(f"Bots for {found.title}:\n")
    for bot in found.bots:
        _print_item(bot.summary, f"  {bot.name:10}", " " * 12)
        _print_options(bot.parameters, " " * 14, with_basis=False)
    print(
        "\nSet parameters with --bots 'NAME(PARAMETER=VALUE)'. Use your own with FILE.py:FUNCTION."
    )
