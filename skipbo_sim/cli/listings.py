"""Commands that list what a game has."""

import shutil
import textwrap

from skipbo_sim.cli import shared


def _print_item(text: str, first: str = "", rest: str = "") -> None:
    width = min(shutil.get_terminal_size((100, 24)).columns, 100)
    print(textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest))


def rules(game: shared.GameName = "jackpot") -> None:
    """Show a game's printed rules, our rulings, and its options."""
    from skipbo_sim.games import find_game
    from skipbo_sim.support.options import spelled

    found = find_game(game)
    print(f"{found.title}, for {found.players[0]} to {found.players[-1]} players")
    parts = {
        "As printed": found.printed_rules,
        "Our rulings": found.rulings,
    }
    for heading, sentences in parts.items():
        print(f"\n{heading}:")
        for sentence in sentences:
            _print_item(sentence, "  - ", "    ")
    print()
    _print_item(
        "Options, with their defaults and where those come from. Set with --rule NAME=VALUE:"
    )
    for option in found.options:
        print(f"  {option.name} = {spelled(option.default)}  [{option.basis}]")
        _print_item(f"{option.meaning}: {option.allowed}.", " " * 6, " " * 6)


def bots(game: shared.GameName = "jackpot") -> None:
    """List a game's bots and their parameters."""
    from skipbo_sim.games import find_game
    from skipbo_sim.support.options import spelled

    found = find_game(game)
    print(f"Bots for {found.title}:\n")
    for bot in found.bots:
        _print_item(bot.summary, f"  {bot.name:10}", " " * 12)
        defaults = (f"{option.name}={spelled(option.default)}" for option in bot.parameters)
        if bot.parameters:
            _print_item(f"({', '.join(defaults)})", " " * 12, " " * 13)
    meanings = (
        f"{o.name}: {o.meaning}; {o.allowed}." for bot in found.bots for o in bot.parameters
    )
    print("\nParameters:")
    for meaning in dict.fromkeys(meanings):
        _print_item(meaning, "  ", "      ")
    print()
    _print_item(
        'Set parameters with --bots "NAME(PARAMETER=VALUE)". Use your own with FILE.py:FUNCTION.'
    )
