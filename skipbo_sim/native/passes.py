"""Numba's compiler, with only the passes that our own functions need.

They own no memory, and have no `with`, `yield`, comprehension, inner function or arithmetic on
whole arrays. Most are a few lines long, so the passes for those things, and numba's book-keeping
between passes, would take longer than the rest.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import analysis, ir_utils, ssa, transforms, typed_passes, untyped_passes
from numba.core.compiler import CompilerBase, Flags
from numba.core.registry import cpu_target
from numba.core.targetconfig import ConfigStack

OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Compiler(CompilerBase):
    def _compile_core(self) -> Any:
        state = self.state
        with ConfigStack().enter(state.flags.copy()):
            untyped_passes.TranslateByteCode().run_pass(state)
            untyped_passes.FixupArgs().run_pass(state)
            state.func_ir.blocks = transforms.canonicalize_cfg(state.func_ir.blocks)
            analysis.dead_branch_prune(state.func_ir, state.args)
            untyped_passes.GenericRewrites().run_pass(state)
            self._continue_with(ssa.reconstruct_ssa(state.func_ir))
            typed_passes.NopythonTypeInference().run_pass(state)
            self._continue_with(typed_passes.PreLowerStripPhis()._strip_phi_nodes(state.func_ir))
            typed_passes.InlineOverloads().run_pass(state)
            typed_passes.NativeLowering().run_pass(state)
            typed_passes.NoPythonBackend().run_pass(state)
        return state.cr

    def _continue_with(self, code: Any) -> None:
        code._definitions = ir_utils.build_definitions(code.blocks)
        self.state.func_ir = code


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Compiling makes millions of objects, which Python would search for garbage many times."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def compile_into(library: Any, function: Any, takes: Any, returns: Any, *, is_entry: bool) -> Any:
    """Numba's result of compiling. If `returns` is None, that type is inferred."""
    flags, more = Flags(), {"nopython": True, "forceinline": False, "nogil": is_entry}
    cpu_target.options.parse_as_flags(flags, OPTIONS | more)
    flags.no_compile = flags.no_cpython_wrapper = not is_entry
    contexts = cpu_target.typing_context, cpu_target.target_context
    with _collector_paused():
        return _Compiler(*contexts, library, takes, returns, flags, {}).compile_extra(function)
