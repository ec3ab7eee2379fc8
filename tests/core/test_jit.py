import re
from pathlib import Path

import numba

import skipbo_sim
from skipbo_sim.core.jit import entry


def adding(amount):
    def add(number):
        return number + amount

    return add


def test_closures_of_one_function_are_not_taken_for_each_other_in_the_cache():
    one, two = (entry(adding(n), numba.int64, home="skipbo_sim.core.jit") for n in (1, 2))
    assert (one.call(10), two.call(10)) == (11, 12)


def test_compiled_code_lies_where_the_digest_of_its_sources_looks():
    """Elsewhere, an edit would leave the old machine code in use."""
    package = Path(skipbo_sim.__file__).parent
    for source in package.rglob("*.py"):
        name, code = source.relative_to(package).as_posix(), source.read_text(encoding="utf-8")
        if re.search(r"@(compiled|inlined)\b|(?<![.\w])entry\(", code):
            assert re.fullmatch(r"(core|games/\w+|games/\w+/bots)/\w+\.py", name)
        # Only bots and views are filed under a digest that covers the bots' folder.
        if re.search(r"import.* bots\b|games\.\w+\.bots\b", code) and name.startswith("games/"):
            assert re.fullmatch(r"games/\w+/(game|view\w*|bots/\w+)\.py", name)
