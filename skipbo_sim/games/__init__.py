"""The games. Each is a folder whose `game.py` declares its GAME."""

from skipbo_sim.engine.game import Game, game_in_folder
from skipbo_sim.support.errors import known_name

NAMES = ("jackpot", "classic", "skipbuno")


def find_game(name: object) -> Game:
    return game_in_folder(known_name("game", name, NAMES))
