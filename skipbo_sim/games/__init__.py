"""The games. Each is a folder whose `game.py` declares its GAME."""

import re

from skipbo_sim.engine.game import REGISTERED, Game, game_named
from skipbo_sim.support.errors import known_name

# Each game's folder, and what else it is called. Listed here so that finding one imports no other.
_TITLES = {
    "jackpot": ("Skip-Bo Jackpot",),
    "classic": ("Classic Skip-Bo", "Skip-Bo Classic", "Skip-Bo"),
    "skipbuno": ("Skip-Buno-10",),
}
NAMES = tuple(_TITLES)
DEFAULT_GAME = "jackpot"


def _letters_and_digits(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name)).lower()


def find_game(name: object, house_rules: object = None) -> Game:
    """With `house_rules`, a file or functions, it is the game under those."""
    game = name if isinstance(name, Game) else _game_called(name)
    if house_rules is None:
        return game
    from skipbo_sim.house.game import under_users_rules  # A slow import.

    return under_users_rules(game, house_rules)


def _game_called(name: object) -> Game:
    """By its name or its title, whatever the letter case, hyphens and spaces."""
    for folder, titles in _TITLES.items():
        if _letters_and_digits(name) in map(_letters_and_digits, (folder, *titles)):
            return game_named(folder)
    return game_named(known_name("game", name, (*NAMES, *REGISTERED)))
