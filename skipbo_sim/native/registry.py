"""Addresses by key, so that records and cached code can hold keys and no addresses."""

import threading
from collections.abc import Callable
from typing import Any

import llvmlite.binding
import numpy as np
from llvmlite import ir
from numba import types

from skipbo_sim.native.intrinsics import intrinsic
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import records_at
from skipbo_sim.native.records import Record
from skipbo_sim.support.errors import InputError

_PLACES = 1 << 14
_SYMBOL = "skipbo_sim_registry"


class _Place(Record):
    key: int
    address: int


_places, _lock = np.zeros(_PLACES, _Place.dtype), threading.Lock()
llvmlite.binding.add_symbol(_SYMBOL, _places.ctypes.data)


def _find_places(_: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        symbol = context.get_c_value(builder, ir.IntType(8), _SYMBOL)
        return builder.ptrtoint(symbol, ir.IntType(64))

    return types.int64(), build


_start_of_places: Callable[[], int] = intrinsic(_find_places)


def register(key: int, address: int) -> None:
    """The key is above 0. Whatever is at the address must last as long as the process."""
    with _lock:
        if np.count_nonzero(_places["key"]) > _PLACES // 2:
            raise InputError("This process has loaded thousands of rules. Start Python anew.")
        place = key % _PLACES
        while _places["key"][place] not in (0, key):
            place = (place + 1) % _PLACES
        _places["address"][place], _places["key"][place] = address, key


@inlined
def address_for(key: int) -> int:
    places, place = records_at(_start_of_places(), _PLACES, _Place), key & (_PLACES - 1)
    while places[place].key != key:
        if not places[place].key:
            raise LookupError("Nothing is registered under this key.")
        place = (place + 1) & (_PLACES - 1)
    return places[place].address
