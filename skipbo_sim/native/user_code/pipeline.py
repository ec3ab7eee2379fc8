"""Numba's compiler, with the passes that hold users' code to Python's results."""

from collections import defaultdict
from contextlib import ExitStack
from typing import Any

from numba.core import inline_closurecall, ir, ir_utils
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import NativeLowering, NopythonTypeInference
from numba.core.untyped_passes import InlineClosureLikes, InlineInlinables, WithLifting

from skipbo_sim.native.user_code import stand_ins
from skipbo_sim.native.user_code.allowed import check_allowed
from skipbo_sim.native.user_code.bytecode import doubtful_reads
from skipbo_sim.native.user_code.in_turn import InTurnLower
from skipbo_sim.native.user_code.opaque import RENAMED
from skipbo_sim.native.user_code.typed import TypedFunction, is_operation

# Pasting in a lambda or a comprehension can bring more calls that need stand-ins.
_DEEPEST_LAMBDAS = 3


class _Pass(FunctionPass):
    def __init__(self) -> None:  # Abstract in numba.
        super().__init__()


@register_pass(mutates_CFG=False, analysis_only=False)
class _CheckLocalsAreSet(_Pass):
    """Numba reads a local that was never set as 0, so a flag beside it says whether it was."""

    _name = "check_locals_are_set"

    def run_pass(self, state: Any) -> bool:
        code, reads = state.func_ir, doubtful_reads(state.func_id.code)
        first = code.blocks[min(code.blocks)]
        flags = {name: first.scope.define(f"{name}_is_set$", first.loc) for name, _ in reads}
        for block in code.blocks.values():
            body = [_set(flag, False) for flag in flags.values() if block is first]
            for statement in block.body:
                target = statement.target if isinstance(statement, ir.Assign) else None
                for variable in statement.list_vars():
                    name = variable.unversioned_name
                    if variable is not target and (name, statement.loc.line) in reads:
                        body += _required(flags[name], block.scope, statement.loc)
                body.append(statement)
                if target and target.unversioned_name in flags:
                    body.append(_set(flags[target.unversioned_name], True))
            block.body = body
        code._definitions = ir_utils.build_definitions(code.blocks)
        return bool(flags)


def _set(flag: Any, value: bool) -> Any:
    return ir.Assign(ir.Const(value, flag.loc, use_literal_type=False), flag, flag.loc)


def _required(flag: Any, scope: Any, place: Any) -> list[Any]:
    require, nothing = scope.make_temp(place), scope.make_temp(place)
    return [
        ir.Assign(ir.Global("require", stand_ins.require, place), require, place),
        ir.Assign(ir.Expr.call(require, [flag], (), place), nothing, place),
    ]


@register_pass(mutates_CFG=True, analysis_only=False)
class _UseStandIns(_Pass):
    _name = "use_stand_ins"

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        assignments = [one for block in code.blocks.values() for one in block.find_insts(ir.Assign)]
        by_target = defaultdict(list)
        for one in assignments:
            by_target[one.target.name].append(one)
        calls = [one.value for one in assignments if is_operation(one.value, "call")]
        changed = [_use_stand_in(call, _origin(call.func.name, by_target)) for call in calls]
        if any(changed):
            code._definitions = ir_utils.build_definitions(code.blocks)
            InlineInlinables().run_pass(state)
            _blame_the_caller(code)
        return any(changed)


def _origin(name: str, by_target: dict[str, list[Any]]) -> Any:
    """The one statement that gives a temporary its value, or None.

    It is handed on from block to block when an argument has an `if` or a comprehension.
    """
    origins, seen, waiting = [], {name}, [name]
    while waiting:
        for one in by_target[waiting.pop()]:
            if not (isinstance(one.value, ir.Var) and one.value.is_temp):
                origins.append(one)
            elif one.value.name not in seen:
                seen.add(one.value.name)
                waiting.append(one.value.name)
    return origins[0] if len(origins) == 1 and origins[0].target.is_temp else None


def _use_stand_in(call: Any, callee: Any) -> bool:
    value = callee and callee.value
    if is_operation(value, "getattr") and value.attr == "sort" and not call.args:
        function, arguments = list.sort, [value.value]
    elif isinstance(value, ir.Global) and len(call.args) == 1:
        function, arguments = value.value, call.args
    else:
        return False
    forms = next((forms for known, forms in stand_ins.FORMS.items() if known is function), {})
    form = forms.get(tuple(sorted(dict(call.kws))))
    if form:
        callee.value, call.args = ir.Global(function.__name__, form, callee.loc), arguments
    return bool(form)


def _blame_the_caller(code: Any) -> None:
    """Give what was pasted in the user's line before it, which is the one to name in messages."""
    users = code.loc
    for label in ir_utils.find_topo_order(code.blocks):
        for statement in code.blocks[label].body:
            for place in (statement.loc, getattr(getattr(statement, "value", None), "loc", users)):
                if place.filename == stand_ins.__file__:
                    place.filename, place.line = users.filename, users.line
            users = statement.loc


@register_pass(mutates_CFG=False, analysis_only=False)
class _RenameMethods(_Pass):
    _name = "rename_methods"

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for attribute in block.find_exprs("getattr"):
                attribute.attr = RENAMED.get(attribute.attr, attribute.attr)
        return True


@register_pass(mutates_CFG=False, analysis_only=True)
class _CheckAllowed(_Pass):
    _name = "check_allowed"

    def run_pass(self, state: Any) -> bool:
        check_allowed(TypedFunction(state.func_ir, state.typemap))
        return False


@register_pass(mutates_CFG=True, analysis_only=False)
class _GuardedLowering(NativeLowering):
    _name = "guarded_lowering"
    lowering_class = InTurnLower


def _keep_the_store(statement: Any, *more: Any) -> None:
    more[-1].add(statement.target.name)  # The names whose writes are seen outside.


def _is_needless(value: Any, *more: Any, as_numba_says: Any = ir_utils.has_no_side_effect) -> bool:
    may_raise = is_operation(value, "getitem", "static_getitem", "binop", "inplace_binop")
    return not may_raise and as_numba_says(value, *more)


# Numba's shortcuts that users' code goes without, each as (namespace, key, value).
_CAUTIONS: tuple[tuple[dict[Any, Any], Any, Any], ...] = (
    # That for np.array([... for ...]) works on numba's own kinds of sequence only.
    (vars(inline_closurecall), "enable_inline_arraycall", False),
    # It drops `row[0] = 1` if `row` isn't read again, though another name may hold that list.
    (ir_utils.alias_analysis_extensions, ir.SetItem, _keep_the_store),
    # It drops a value that is never used, and with it the error that Python would raise.
    (vars(ir_utils), "has_no_side_effect", _is_needless),
)


class UserCompiler(CompilerBase):
    def compile_extra(self, function: Any) -> Any:
        with ExitStack() as undo:  # Numba's lock keeps other threads from compiling meanwhile.
            for space, key, value in _CAUTIONS:
                if key in space:
                    undo.callback(space.__setitem__, key, space[key])
                else:
                    undo.callback(space.pop, key)
                space[key] = value
            return super().compile_extra(function)

    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        # Each goes right after the pass that is named, so they run from the last to the first.
        passes.add_pass_after(_RenameMethods, WithLifting)
        for _ in range(_DEEPEST_LAMBDAS):
            passes.add_pass_after(InlineClosureLikes, WithLifting)
            passes.add_pass_after(_UseStandIns, WithLifting)
        passes.add_pass_after(_CheckLocalsAreSet, WithLifting)
        passes.add_pass_after(_CheckAllowed, NopythonTypeInference)
        passes.passes = [
            (_GuardedLowering if step is NativeLowering else step, what)
            for step, what in passes.passes
        ]
        passes.finalize()
        return [passes]
