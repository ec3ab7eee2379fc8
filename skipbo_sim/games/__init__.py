"""The games. Each is a folder whose `game.py` declares its GAME."""

from skipbo_sim.core.errors import known_name
from skipbo_sim.core.game import Game, game_in_folder

NAMES = ("jackpot", "classic", "skipbuno")


def find_game(name: object) -> Game:
    return game_in_folder(known_name("game", name, NAMES))
