"""A function `f(view, number)` that is compiled to answer for many numbers in one call.

What it works out before it first looks at the number is worked out once. At that fork its locals
are kept, and each `return` notes an answer and goes back there with the next number.
"""

import functools
from collections.abc import Iterator
from typing import Any

from numba import types
from numba.core import cgutils, ir
from numba.core.analysis import compute_cfg_from_blocks

from skipbo_sim.native.user_code.guards import GuardedLower
from skipbo_sim.native.user_code.typed import holds, plain_type


class InTurnLower(GuardedLower):
    """Where `Program.numbers` is set, the second argument is the address of room for answers."""

    def pre_lower(self) -> None:
        super().pre_lower()
        program = self._function.program
        gives_numbers = plain_type(self.fndesc.restype) == types.int64  # Or else it is declined.
        self._fork, self._kept = None, set[str]()
        if program.numbers and self.func_ir.func_id.code is program.main and gives_numbers:
            *_, (self._fork, self._kept) = self._possible_forks()

    def lower_inst(self, inst: Any) -> None:
        if inst is self._fork:
            self._lower_fork()
        if self._fork and isinstance(inst, ir.Return):
            self._note_answer(self._cast_var(inst.value, types.int64))
        super().lower_inst(inst)

    @functools.cached_property
    def _taking(self) -> Any:
        """The statement that takes the number from the arguments."""
        statements = self.blocks[self.firstblk].find_insts(ir.Assign)
        return next(s for s in statements if isinstance(s.value, ir.Arg) and s.value.index == 1)

    def _is_for_each_number(self, statement: Any) -> bool:
        if isinstance(statement, ir.Return) or self._function.program.prints:
            return True
        names = [variable.name for variable in statement.list_vars()]
        return self._taking.target.name in names and not isinstance(statement, ir.Del)

    def _possible_forks(self) -> Iterator[tuple[Any, set[str]]]:
        """In order, the statements that every call passes once, with the locals that live there."""
        graph = compute_cfg_from_blocks(self.blocks)
        before = graph.dominators()
        repeated = [
            label
            for label, block in self.blocks.items()
            if any(self._is_for_each_number(one) for one in block.body if one is not self._taking)
        ]
        passed = set.intersection(*(before[label] for label in repeated))
        has_number = False
        for label in sorted(passed, key=lambda label: len(before[label])):
            block = self.blocks[label]
            live = set(self.func_ir.get_block_entry_vars(block))
            for statement in () if graph.in_loops(label) else block.body:
                if has_number and all(map(self._never_changes, live)):
                    yield statement, set(live)
                if has_number and self._is_for_each_number(statement):
                    return
                has_number |= statement is self._taking
                if isinstance(statement, ir.Assign):
                    live.add(statement.target.name)
                elif isinstance(statement, ir.Del):
                    live.discard(statement.value)

    def _never_changes(self, name: str) -> bool:
        kind = self.typeof(name)
        owns_memory = self.context.data_model_manager[kind].contains_nrt_meminfo()
        return not (owns_memory or holds(kind, types.IteratorType))

    @functools.cached_property
    def _loop(self) -> tuple[Any, Any]:
        """The block at the fork, and the count of answers so far."""
        with self.builder.goto_entry_block():
            count = cgutils.alloca_once(self.builder, cgutils.intp_t, zfill=True)
        return self.builder.append_basic_block("fork"), count

    def _lower_fork(self) -> None:
        builder, (fork, count) = self.builder, self._loop
        kept = {name: self.loadvar(name) for name in sorted(self._kept)}
        builder.branch(fork)
        builder.position_at_end(fork)
        if (number := self._taking.target.name) in kept:
            kept[number] = builder.add(builder.load(count), cgutils.intp_t(1))
        for name, value in kept.items():
            self.storevar(value, name)
        builder.store(cgutils.intp_t(0), self._rounds)

    def _note_answer(self, answer: Any) -> None:
        builder, (fork, count) = self.builder, self._loop
        answers, place = builder.inttoptr(self.fnargs[1], count.type), builder.load(count)
        builder.store(answer, builder.gep(answers, [place]))
        done = builder.add(place, place.type(1))
        builder.store(done, count)
        last = builder.append_basic_block("answered")
        numbers = done.type(self._function.program.numbers)
        builder.cbranch(builder.icmp_signed("<", done, numbers), fork, last)
        builder.position_at_end(last)
