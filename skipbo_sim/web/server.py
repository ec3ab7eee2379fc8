"""Serving the table, on loopback only."""

import errno
import gc
import socket
import threading
import time
import webbrowser
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn

from skipbo_sim.coach.saved import usual_folder
from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.runs.stored import load_run
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import user_path
from skipbo_sim.support.messages import say
from skipbo_sim.support.options import whole_number
from skipbo_sim.table.offer import Offer
from skipbo_sim.table.tables import Tables
from skipbo_sim.web.routes import application

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8712  # The same each time, so that an open page finds a restarted program.
_ANY_PORT = 0
_SECONDS_TO_STOP = 1


def _listener(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, _USUAL_PORT))
    port = whole_number("port", _ANY_PORT if port is None else port, 0, 65535)
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = (
            "another program uses it" if error.errno == errno.EADDRINUSE else "it is not allowed"
        )
        raise InputError(
            f"Can't listen on port {port}: {cause}. Choose another, or leave --port out."
        ) from None


@contextmanager
def serving(tables: Tables, port: int | None) -> Iterator[str]:
    """Gives the address. It serves in a thread, so that it also works beside a notebook's loop."""
    app = application(tables)
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", ws="none", log_config=None))
    with _listener(port) as listener:
        # Else the second piece of an answer waits 40 ms for the first one's acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        gc.freeze()  # Else a search of the libraries' objects for garbage holds up a move.
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join(_SECONDS_TO_STOP)
            gc.unfreeze()


def play(
    game: str = DEFAULT_GAME,
    bots: object = None,
    *,
    players: int | None = None,
    rules: Mapping[str, object] | None = None,
    house_rules: object = None,
    seed: int | None = None,
    watch: str | Path | None = None,
    out: str | Path | None = None,
    port: int | None = None,
    browser: bool = True,
) -> None:
    """Open a card table in the browser, print its address, and serve it until Ctrl-C.

    `game`, `bots` (your opponents), `players`, `rules` and `house_rules` are what the page offers
    first. With a `seed`, the new games are its deals 0, 1, 2 and so on. `watch` is the folder of a
    stored run, and `out` the one that keeps your games.
    """
    offer = Offer(find_game(game, house_rules), bots, players, rules, seed)
    watched = None if watch is None else load_run(watch)
    folder = usual_folder() if out is None else user_path(out)
    with serving(Tables(offer, folder, watched), port) as address, suppress(KeyboardInterrupt):
        print(address, flush=True)
        say(f"The table is open at that address. Ctrl-C closes it. Your games are kept in {folder}")
        if browser:  # In a thread, since a browser in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while True:
            time.sleep(60)  # Unlike waiting for a thread, this hears Ctrl-C on Windows too.
