"""What the three forms of environment have in common: their spaces, and rendering."""

from typing import Any

import numpy as np
from gymnasium import spaces

from skipbo_sim.envs.episodes import Episodes
from skipbo_sim.native.records import Layout
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 1}
_BOUND = 2.0**31  # The engine counts in 32 bits, and no tighter bound holds under all rules.
_FRAME_INCHES = 9.6, 5.4
_LINES, _COLUMNS = 24, 100  # What fits in a frame, in letters of 11 points.


class Environment:
    render_mode: str | None

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        if render_mode not in (*METADATA["render_modes"], None):
            raise InputError(
                f"render_mode is 'ansi', 'human', 'rgb_array' or None, not {shown(render_mode)}."
            )
        self._episodes, self.render_mode = episodes, render_mode
        self.metadata = METADATA | {"name": f"skipbo_sim_{episodes.codec.game.name}"}

    @property
    def action_names(self) -> tuple[str, ...]:
        """What each action does, in words."""
        return self._episodes.codec.action_names

    @property
    def observation_parts(self) -> Layout:
        """A numpy dtype that names the parts: `observation.view(env.observation_parts)["hand"]`."""
        return self._episodes.codec.observation

    def _new_observation_space(self) -> spaces.Box:
        return spaces.Box(-_BOUND, _BOUND, (self._episodes.codec.size,), np.float32)

    def _new_action_space(self) -> "spaces.Discrete[Any]":
        return spaces.Discrete(len(self.action_names))

    def _frames(self) -> tuple[Any, ...] | None:
        """A text or a picture for each game. For a human they are printed instead."""
        if self.render_mode is None:
            return None
        texts = tuple(map(self._episodes.text, range(len(self._episodes.seen.mask))))
        if self.render_mode == "human":
            print(*texts, sep="\n\n", end="\n\n")
            return None
        return texts if self.render_mode == "ansi" else tuple(map(_picture, texts))

    def _show_a_human(self) -> None:
        """Both libraries have each step and reset do so, with no call of `render`."""
        if self.render_mode == "human":
            self._frames()


def _picture(text: str) -> Array:
    """Always of one size, as a video's frames must be, so a long text gets smaller letters."""
    from matplotlib import style
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    lines = text.splitlines()
    points = 11 * min(1, _LINES / len(lines), _COLUMNS / max(map(len, lines)))
    with style.context("default"):
        canvas = FigureCanvasAgg(Figure(_FRAME_INCHES, dpi=100))
        canvas.figure.text(0.02, 0.97, text, va="top", family="monospace", size=points)
        canvas.draw()
    return np.asarray(canvas.buffer_rgba())[:, :, :3].copy()
