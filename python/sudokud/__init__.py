"""Solves, rates, generates and deduplicates Sudoku puzzles by the million.

Puzzles are a string, a list of strings, or an integer array of shape (n, 81) or (n, 9, 9), with 0 for
a blank; other sizes go alike, as do one grid alone, nested lists and pandas columns. A string is read
as a file with one puzzle would be. A bad puzzle raises nothing: its status is "error", with a message.

Every function also takes `threads` (0 is every CPU), `timeout` (seconds for one puzzle, or None),
`box` (rows and columns) and `rules` (as in "diagonal,anti-king"). Other Python threads run meanwhile,
and Ctrl-C stops the work. Where there is a `seed`, it is random by default, and the result's `seed`
repeats the call.
"""
import ctypes
import dataclasses
import itertools
import json
import math
import operator
import os
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeVar

import numpy

from . import _library
from ._calls import Call, run_if_quick, run_on_threads
from ._grids import Form, Held, Puzzles, gather, read_grids
from ._library import UNLIMITED, Options, lib
from ._table import Row, Table, marks_as_flags
from .results import Canonical, Checked, Compared, Counted, Deduplicated, Generated, Hinted, Made, Marked, Rated, Solved, Verdicts

__all__ = ["solve", "count", "check", "rate", "hint", "candidates", "compare", "canon", "dedupe", "shuffle", "minimize", "generate"]
__version__: str = lib.sudokud_version().decode()

Result = TypeVar("Result", bound=Verdicts)
Seed = int | Literal["random"] | None
LEVELS = {"easy": 1, "medium": 2, "hard": 4, "evil": 8}
# A long list of strings goes to the library in parts of this size, so that converting them and working on them overlap.
PART = 16384
# In these, a puzzle's result depends on the other puzzles, or on its place among them.
INDIVISIBLE = {b"dedupe", b"shuffle", b"minimize"}


def _whole(name: str, number: int, least: int, bits: int = 32) -> int:
    """ctypes would wrap a number that does not fit."""
    if not least <= number < 2**bits:
        raise ValueError(f"{name} must be from {least} to {2**bits - 1}, not {number}")
    return operator.index(number)


def _options(own: dict[str, Any], threads: int = 0, timeout: float | None = 60, box: tuple[int, int] = (0, 0),
             rules: str = "classic") -> tuple[int, Options]:
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout must be above 0, or None, not {timeout}")
    milliseconds = UNLIMITED if timeout is None else math.ceil(min(1000 * timeout, UNLIMITED))
    options = Options(ctypes.sizeof(Options), timeout_ms=milliseconds, box_rows=_whole("box", box[0], 0), box_columns=_whole("box", box[1], 0),
                      rules=rules.encode(), **own)
    return _whole("threads", threads, 0, bits=16), options


def _seed(seed: Seed) -> Any:
    number = int.from_bytes(os.urandom(8), "little") if seed is None or seed == "random" else _whole("seed", seed, 0, bits=64)
    return ctypes.pointer(ctypes.c_uint64(number))


def _result(kind: type[Result], values: dict[str, Any], options: Options) -> Result:
    return kind(**values, seed=options.seed[0] if options.seed else None)


def _parsed(texts: str | None | list[str | None]) -> Any:
    return [_parsed(text) for text in texts] if isinstance(texts, list) else texts and json.loads(texts)


def _names(listed: str | Sequence[str]) -> set[str]:
    """As the library does, this ignores letter case."""
    return {name.strip().lower() for name in (listed.split(",") if isinstance(listed, str) else listed)}


def _ends(name: str, wanted: Any) -> tuple[Any, Any]:
    """A number stands for the range of itself. The library takes 0 for no limit."""
    low, high = (0, 0) if wanted is None else (wanted, wanted) if numpy.ndim(wanted) == 0 else wanted
    if wanted is not None and not high > 0:
        raise ValueError(f"{name} must reach above 0, not {wanted}")
    return low, high


def _input(puzzles: Held, answers: Held | None, against: Held | None) -> tuple[_library.Input, Form]:
    grids, form = read_grids(puzzles)
    given = _library.Input(ctypes.sizeof(_library.Input), form.side, grids)
    given.memory = [grids]
    array_side = form.side if form.shape else 0
    for name, others in ("answers", answers), ("against", against):
        if others is None:
            continue
        grids, other = read_grids(others)
        if name == "answers" and grids.count != given.puzzles.count:
            raise ValueError("there must be one answer for each puzzle")
        if other.shape and array_side not in (0, other.side):
            raise ValueError("the arrays hold grids of different sizes")
        if other.shape:
            given.side = array_side = other.side
        setattr(given, name, grids)
        given.memory.append(grids)
    return given, form if form.side == given.side else Form(0, single=form.single)


def _call(task: bytes, kind: type[Verdicts], options: Options, given: _library.Input, form: Form) -> Call:
    rows = given.puzzles.count * lib.sudokud_rows_each(task, options)
    results: Row | Table = Row(kind, form) if form.single and rows == 1 else Table(kind, rows, form)
    return Call(lambda solver: int(lib.sudokud_run(solver, task, given, options, results.output)), results)


def _parts(task: bytes, puzzles: Held, answers: Held | None) -> Iterator[tuple[Held, Held | None]]:
    if task in INDIVISIBLE or not isinstance(puzzles, list) or len(puzzles) <= PART or (answers is not None and len(answers) != len(puzzles)):
        yield puzzles, answers
        return
    for first in range(0, len(puzzles), PART):
        yield puzzles[first:first + PART], None if answers is None else answers[first:first + PART]


def _run(task: bytes, kind: type[Result], puzzles: Puzzles, settings: dict[str, Any], answers: Puzzles | None = None,
         against: Puzzles | None = None, **own: Any) -> Result:
    threads, options = _options(own, **settings)
    parts = _parts(task, gather(puzzles), None if answers is None else gather(answers))
    others = None if against is None else gather(against)
    calls = (_call(task, kind, options, *_input(*part, others)) for part in parts)
    first = next(calls)
    values = run_if_quick(first, options) if first.results.rows == 1 and others is None else None
    return _result(kind, values or run_on_threads(itertools.chain([first], calls), threads, options), options)


def solve(puzzles: Puzzles, *, max_solutions: int = 2, method: str = "auto", seed: Seed = "random", **settings: Any) -> Solved:
    """Solves each puzzle, and proves whether its solution is the only one."""
    return _run(b"solve", Solved, puzzles, settings, max_solutions=_whole("max_solutions", max_solutions, 1, bits=64), method=method.encode(),
                seed=_seed(seed))


def count(puzzles: Puzzles, *, max_solutions: int = UNLIMITED, **settings: Any) -> Counted:
    """Counts each puzzle's solutions."""
    return _run(b"count", Counted, puzzles, settings, max_solutions=_whole("max_solutions", max_solutions, 1, bits=64))


def check(puzzles: Puzzles, answers: Puzzles | None = None, **settings: Any) -> Checked:
    """Applies the rules to each puzzle, and grades its answer. An answer that is a string may be wrapped in prose."""
    return _run(b"check", Checked, puzzles, settings, answers)


def rate(puzzles: Puzzles, *, max_rating: float | None = None, **settings: Any) -> Rated:
    """Rates each puzzle on Sukaku Explainer's scale."""
    return _run(b"rate", Rated, puzzles, settings, max_rating=max_rating or 0)


def hint(puzzles: Puzzles, *, all: bool = False, **settings: Any) -> Hinted:
    """Gives each puzzle's easiest steps up to the next digit, or all its steps; and for a faulty puzzle, what would mend it."""
    got = _run(b"hint", Hinted, puzzles, settings, all=all)
    return dataclasses.replace(got, steps=_parsed(got.steps), repair=_parsed(got.repair))


def candidates(puzzles: Puzzles, **settings: Any) -> Marked:
    """Finds the digits that each cell has in some solution."""
    held = gather(puzzles)
    got = _run(b"candidates", Marked, held, settings)
    return dataclasses.replace(got, candidates=marks_as_flags(got.candidates, read_grids(held)[1])) if isinstance(held, numpy.ndarray) else got


def compare(puzzles: Puzzles, *, max_solutions: int = 2, method: str = "auto", seed: Seed = "random", **settings: Any) -> Compared:
    """Runs every method on each puzzle, one after another, or only the method that is named."""
    return _run(b"compare", Compared, puzzles, settings, max_solutions=_whole("max_solutions", max_solutions, 1, bits=64), method=method.encode(),
                seed=_seed(seed))


def canon(puzzles: Puzzles, **settings: Any) -> Canonical:
    """Finds each 9x9 puzzle's canonical form, which equivalent puzzles share."""
    return _run(b"canon", Canonical, puzzles, settings)


def dedupe(puzzles: Puzzles, *, against: Puzzles | None = None, **settings: Any) -> Deduplicated:
    """Marks the first 9x9 puzzle of each class up to symmetry, unless the class is in `against`."""
    return _run(b"dedupe", Deduplicated, puzzles, settings, against=against)


def shuffle(puzzles: Puzzles, answers: Puzzles | None = None, *, copies: int = 1, seed: Seed = "random", **settings: Any) -> Made:
    """Makes so many random equivalents of each puzzle, one after another. `solutions` has the answers, changed alike."""
    return _run(b"shuffle", Made, puzzles, settings, answers, copies=_whole("copies", copies, 1), seed=_seed(seed))


def minimize(puzzles: Puzzles, *, symmetry: str = "none", seed: Seed = "random", **settings: Any) -> Made:
    """Takes clues out of each unique puzzle until every one is needed."""
    return _run(b"minimize", Made, puzzles, settings, symmetry=symmetry.encode(), seed=_seed(seed))


def generate(count: int = 1, *, size: int | None = None, level: str | Sequence[str] = (), clues: int | tuple[int, int] | None = None,
             rating: float | tuple[float, float] | None = None, technique: str | None = None, symmetry: str = "none", seed: Seed = "random",
             as_array: bool = False, **settings: Any) -> Generated:
    """Makes unique puzzles: the same ones for the same seed. They are strings, which carry their rules and boxes, or an array (count, size, size).

    The size is that of `box`, or else 9. It raises TimeoutError if no puzzle that meets the request is found within the timeout.
    """
    threads, options = _options({"symmetry": symmetry.encode(), "seed": _seed(seed)}, **settings)
    levels = _names(level) - {"any"}
    if not levels <= LEVELS.keys():
        raise ValueError(f"a level is one of {', '.join(LEVELS)}")
    fewest, most = (_whole("clues", number, 0) for number in _ends("clues", clues))
    side = _whole("size", options.box_rows * options.box_columns or 9 if size is None else size, 1, bits=8)
    request = _library.Request(ctypes.sizeof(_library.Request), _whole("count", count, 1), side, sum(LEVELS[name] for name in levels),
                               fewest, most, *_ends("rating", rating), technique.encode() if technique else None)
    rules = _names(options.rules.decode())
    if as_array and rules & {"killer", "jigsaw"}:
        raise ValueError("an array has no room for cages or regions; leave as_array out")
    only_clues = rules == {"classic"} and not options.box_rows  # strings of a fixed width are quicker, but have no room for more
    table = Table(Generated, count, Form(side, (side, side)) if as_array else Form(side if only_clues else 0))
    call = Call(lambda solver: int(lib.sudokud_generate(solver, request, options, table.output)), table)
    return _result(Generated, run_on_threads([call], threads, options), options)
