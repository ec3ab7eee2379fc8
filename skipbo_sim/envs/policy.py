"""A trained policy as a user's bot."""

from collections.abc import Callable
from typing import Any, TypeAlias

from skipbo_sim.envs.codec import codec_of
from skipbo_sim.envs.episodes import read_actions
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown

Policy: TypeAlias = Callable[[Array, Array], Any]


def policy_in_python(policy: Policy, view: View) -> Move | None:
    """Its name is shown to users, as the reason why their bot is not compiled."""
    codec = codec_of(view._game, vars(view.rules))
    choice = codec.new_choice()
    observation, mask = codec.look(view, choice)
    while choice["count"]:
        action = read_actions(policy(observation, mask.copy()), ()).item()
        if not (0 <= action < len(mask) and mask[action]):
            raise codec.illegal(action, mask)
        observation, mask = codec.look(view, choice, action)
        if choice["count"] == 1:
            return Move(view._game, int(choice["moves"][0]))
    return None  # The seat is not to move.


def policy_bot(policy: Policy) -> Callable[[View], Move | None]:
    """The bot that plays by `policy(observation, mask)`, which returns an action.

    It is a bot of your own like any other, and has the policy's name. Also works as a decorator.
    """
    if not callable(policy):
        raise InputError(
            f"A policy is a function, def policy(observation, mask), not {shown(policy)}."
        )

    # This code is part of the digest by which stored runs know the bot: leave it as it is.
    def bot(view: View) -> Move | None:
        return policy_in_python(policy, view)

    bot.__name__ = getattr(policy, "__name__", "policy")
    return bot
