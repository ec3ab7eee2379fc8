"""For tests of resuming: a count of the games played, and a later version with more options."""

from dataclasses import replace

from skipbo_sim.bots import players
from skipbo_sim.engine import game as engine_game
from skipbo_sim.engine.settings import write_settings
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.runs.playing.pieces import Job
from skipbo_sim.support.options import Option


def games_played(monkeypatch):
    """A list that gets the size of each piece played. Replays for a table don't count."""
    played, play_piece = [], Job.play

    def counting(job, deals):
        if job.extras.observer is None and job.extras.engine is None:
            played.append(len(deals) * job.plan.games_per_deal)
        return play_piece(job, deals)

    monkeypatch.setattr(Job, "play", counting)
    return played


def add_options(monkeypatch):
    """Give every game a `new_rule` and every bot a `new_parameter`, which compiled code ignores."""
    rule = Option("new_rule", False, "A rule of a later version")
    parameter = Option("new_parameter", 0, "A parameter of a later version")
    for game in map(find_game, NAMES):
        bots = tuple(replace(bot, parameters=(*bot.parameters, parameter)) for bot in game.bots)
        monkeypatch.setitem(vars(game), "options", (rule, *game.options))
        monkeypatch.setitem(vars(game), "bots", bots)

    def write_the_others(options, settings, record):
        write_settings([one for one in options if one not in (rule, parameter)], settings, record)

    for module in (engine_game, players):
        monkeypatch.setattr(module, "write_settings", write_the_others)
