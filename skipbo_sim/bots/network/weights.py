"""The networks that a `master` plays with: the ones that we ship, or one that a user trained."""

import functools
import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skipbo_sim.bots.network.files import FILE_NAME, Network, read_network
from skipbo_sim.bots.network.master import NetworkBot
from skipbo_sim.bots.network.parameters import WITH_PARTNERS, parameters_of
from skipbo_sim.bots.own.notes import keep_note, noted
from skipbo_sim.engine.contract import MOST_SEATS
from skipbo_sim.engine.game import Game
from skipbo_sim.migrations import stopped_by_its_journal
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.files import user_path
from skipbo_sim.support.messages import say_once
from skipbo_sim.support.options import Settings


@dataclass(frozen=True, eq=False)
class Weights:
    networks: tuple[Network, ...]
    folder: str | None = None  # As it was typed. The shipped ones have none.

    @functools.cached_property
    def digest(self) -> str:
        """Stored runs and notes know a trained folder by this, so it must never change.

        That is why it repeats: it began as a digest of the network for each number of players.
        """
        digests = [network.digest for network in self.networks] * 11
        return hashlib.sha256("".join(digests).encode()).hexdigest()[:16]

    @property
    def identity(self) -> dict[str, Any]:
        identity: dict[str, Any] = {"weights": self.digest}
        if self.folder:
            identity["folder"] = Path(self.folder).name
        if stopped_at := self.networks[0].stopped_at:
            identity["stopped_at"] = list(stopped_at)
        return identity

    def network_for(
        self, players: int, has_partners: bool = False, *, small: bool = False
    ) -> Network:
        """Of the widest networks, or the narrowest, the one trained for the nearest table."""
        units = (min if small else max)(network.rows.shape[1] for network in self.networks)
        networks = [network for network in self.networks if network.rows.shape[1] == units]
        return min(networks, key=lambda network: network.distance_to(players, has_partners))

    def write_addresses(self, bot: NetworkBot, record: Array) -> None:
        small = parameters_of(record)["settings"]["depth"] == 1
        networks = [
            self.network_for(players, players == WITH_PARTNERS, small=small)
            for players in range(MOST_SEATS + 1)
        ]
        bot.write_addresses(record, [one.rows_in_play(bot.model.features) for one in networks])

    def were_trained_for(self, game: Game, rules: Settings, players: int) -> bool:
        network = self.network_for(players, game.sides(rules, players) < players)
        return (players, rules_that_matter(game, rules, players)) in network.tables


def rules_that_matter(game: Game, rules: Settings, players: int) -> Settings:
    """The changed rules that a network must be trained for: not the limits on a game's length."""
    changed = game.changed_rules(rules, players) | game.house_digest
    ignored = "max_turns", network_bot(game).model.match_rule
    return {name: value for name, value in changed.items() if name not in ignored}


def network_bot(game: Game) -> NetworkBot:
    for bot in game.bots:
        if isinstance(bot, NetworkBot):
            return bot
    raise InputError(f"{game.title} has no bot that can be trained.")


@functools.cache
def shipped_weights(game: Game) -> Weights:
    bot = network_bot(game)
    paths = sorted(bot.shipped.glob("*.npz"))
    return Weights(tuple(read_network(path, game.name, bot.model.features) for path in paths))


def partly_trained(name: str, done: int, planned: int) -> str:
    return (
        f"The bot {name} is partly trained: {done:,} of {planned:,} games are played. Run the same"
        " `train` command to finish it."
    )


def weights_in(game: Game, text: str) -> Weights:
    """From a folder that `train` made."""
    folder = user_path(text)
    if not folder.is_dir():
        raise InputError(
            f"There is no folder {shown(text)} (looking from {Path.cwd()}). A trained bot is given"
            " by its folder, and a bot of your own as mybot.py:name."
        )
    if not (folder / FILE_NAME).is_file():
        raise InputError(
            f"The folder {folder} is not a bot: it has no {FILE_NAME}. Name a folder made by"
            " `skipbo-sim train --out`."
        )
    network = read_network(folder / FILE_NAME, game.name, network_bot(game).model.features)
    if folder.name in ("", ".."):
        folder = folder.resolve()
    # With ./ in front, a folder can't be taken for a built-in bot of the same name.
    weights = Weights((network,), str(folder) if folder.parent.parts else f".{os.sep}{folder}")
    if stopped_at := network.stopped_at or stopped_by_its_journal(folder):
        say_once(f"Warning: {partly_trained(folder.name, *stopped_at)}")
    keep_note(weights.digest, str(folder.resolve()))
    return weights


def stored_weights(game: Game, identity: dict[str, Any]) -> Weights:
    """The weights that a run was played with. Those that we ship go with master's version."""
    digest, name = str(identity["weights"]), identity.get("folder")
    if not name:
        return shipped_weights(game)
    with suppress(InputError, OSError):
        if folder := noted(digest):
            weights = weights_in(game, folder)
            if weights.digest == digest:
                return weights
    raise InputError(
        f"The trained bot {shown(name)} can't play again: its folder has changed or moved, or was"
        " never used here. If you have it as it was, play it once, so that it is found:"
        f" skipbo-sim run --game {game.name} --bots FOLDER --games 1"
    )
