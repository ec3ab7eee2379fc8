"""Numba's libraries of code, changed so that an entry is optimised once, as a whole.

Left alone, numba optimises each function together with all that it calls, and makes machine code
of it. A rule that lies five calls deep is then compiled six times, and five of them never run.
"""

from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target


class _Library(JITCodeLibrary):
    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)

    def _complete(self, module: Any) -> None:
        """Link all that this library calls into `module`, its own code, and optimise the whole."""
        own = {function.name for function in _defined_in(module)}
        # Callers go first, since the linker drops numba's helpers if nothing calls them yet.
        for library in reversed(_callees_first(self, {})):
            is_part = isinstance(library, Part)
            code = library._final_module if is_part else library._get_module_for_linking()
            module.link_in(code, preserve=True)
        for function in _defined_in(module):
            if function.name not in own:
                function.linkage = "internal"
        tuning = llvm.create_pipeline_tuning_options(speed_level=int(numba.config.OPT))
        tuning.loop_vectorization = bool(numba.config.LOOP_VECTORIZE)
        tuning.slp_vectorization = bool(numba.config.SLP_VECTORIZE)
        passes = llvm.create_pass_builder(self._codegen._tm, tuning)
        passes.getModulePassManager().run(module, passes)
        module.verify()


def _defined_in(module: Any) -> list[Any]:
    return [function for function in module.functions if not function.is_declaration]


def _callees_first(caller: _Library, found: dict[Any, None]) -> dict[Any, None]:
    """Each library that it needs, once. Numba's own already hold all that they call."""
    for library in caller._linking_libraries:
        if library not in found:
            if isinstance(library, Part):
                _callees_first(library, found)
            found[library] = None
    return found


class Part(_Library):
    """One function for other compiled code to call. It gets no machine code of its own."""

    _shared_module: Any

    def __init__(self, name: str, is_inlined: bool) -> None:
        super().__init__(name)
        self._is_inlined = is_inlined

    def add_ir_module(self, module: Any) -> None:
        # Numba's `forceinline` would pass on to `min` and the like, and they would compile twice.
        for function in _defined_in(module) if self._is_inlined else ():
            function.attributes.add("alwaysinline")
        super().add_ir_module(module)

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """For a caller that numba compiles in its usual way, such as a user's bot."""
        if self._shared_module is None:
            module = self._final_module.clone()
            self._complete(module)
            for function in _defined_in(module):
                if function.linkage == llvm.Linkage.external:
                    function.linkage = "linkonce_odr"  # It may arrive by several ways.
            self._shared_module = module
        return self._shared_module


class Whole(_Library):
    """An entry, with all that it calls."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.enable_object_caching()

    def finalize(self) -> None:
        self._complete(self._final_module)
        self._finalize_final_module()
