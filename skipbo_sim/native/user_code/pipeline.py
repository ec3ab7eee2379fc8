"""Numba's compiler, taught what bots reach for first: keywords of `max` and `min`, `any`, `all`."""

from typing import Any

import numba
from numba.core import ir, ir_utils, types
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import NopythonTypeInference
from numba.core.untyped_passes import InlineInlinables, WithLifting

_EMPTY = "max() or min() was given an empty list."

# Pasted in, because numba can call a lambda that uses `view` but can't pass it on.
_pasted = numba.njit(inline="always")


def _best(largest: bool) -> Any:
    def best_of(items: Any, key: Any) -> Any:
        found = False
        for item in items:
            score = key(item)
            if not found:
                best, top, found = item, score, True
            elif score > top if largest else score < top:
                best, top = item, score
        if not found:
            raise ValueError(_EMPTY)
        return best

    return _pasted(best_of)


def _forms(builtin: Any) -> dict[tuple[str, ...], Any]:
    """What stands in for `max` or `min`, by the keywords that it is called with."""
    best_of = _best(builtin is max)

    def checked(items: Any) -> Any:
        if not len(items):  # Numba's own says no more than "StopIteration".
            raise ValueError(_EMPTY)
        return builtin(items)

    def or_default(items: Any, default: Any) -> Any:
        return builtin(items) if len(items) else default

    def best_or_default(items: Any, key: Any, default: Any) -> Any:
        return best_of(items, key) if len(items) else default

    return {
        (): _pasted(checked),
        ("key",): best_of,
        ("default",): _pasted(or_default),
        ("default", "key"): _pasted(best_or_default),
    }


def _any(items: Any) -> bool:
    return len([1 for item in items if item]) > 0


def _all(items: Any) -> bool:
    return len([1 for item in items if not item]) == 0


MISSING_BUILTINS = {"any": numba.njit(_any), "all": numba.njit(_all)}
_FORMS = {max: _forms(max), min: _forms(min)}


@register_pass(mutates_CFG=True, analysis_only=False)
class _SpellOutKeys(FunctionPass):
    _name = "spell_out_keys"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        code, changed = state.func_ir, False
        for block in code.blocks.values():
            for call in block.find_exprs("call"):
                callee = ir_utils.guard(ir_utils.get_definition, code, call.func)
                is_best = isinstance(callee, ir.Global) and any(callee.value is f for f in _FORMS)
                keywords = tuple(sorted(dict(call.kws)))
                if is_best and len(call.args) == 1 and keywords in _FORMS[callee.value]:
                    callee.value, changed = _FORMS[callee.value][keywords], True
        if changed:
            InlineInlinables().run_pass(state)
        return changed


def _can_print(kind: Any) -> bool:
    if isinstance(kind, types.BaseTuple):
        return all(map(_can_print, kind))
    if isinstance(kind, types.List | types.Array):
        return _can_print(kind.dtype)
    plain = types.Number, types.Boolean, types.UnicodeType, types.NoneType
    return isinstance(types.unliteral(kind), plain)


@register_pass(mutates_CFG=False, analysis_only=True)
class _CheckPrints(FunctionPass):
    """Numba would compile `print(move)`, and then show a traceback in the move's place."""

    _name = "check_prints"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for call in block.find_insts(ir.Print):
                printed = [*call.args, *filter(None, [call.vararg])]
                if not all(_can_print(state.typemap[one.name]) for one in printed):
                    raise TypeError(
                        f"it prints more than numbers and text, in line {call.loc.line}"
                    )
        return False


class BotCompiler(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_SpellOutKeys, WithLifting)
        passes.add_pass_after(_CheckPrints, NopythonTypeInference)
        passes.finalize()
        return [passes]
