"""What the tasks return. Each attribute has a value for each puzzle; for one grid alone, it is that value.

Grids come in the form in which they went in: strings, with None for no grid, or an array of uint8 of
the same shape, with zeros for no grid. Texts come as lists, and statuses, numbers and flags as arrays.
"""
from dataclasses import dataclass, field
from typing import Any

from ._library import Type


def column(name: str, kind: Type) -> Any:
    """An attribute that is filled from the library's field of that name."""
    return field(metadata={"field": name.encode(), "type": kind})


@dataclass(frozen=True)
class Verdicts:
    """`seed` is the one number that repeats the call, or None if the function takes no seed."""
    seed: int | None = field(default=None, kw_only=True, compare=False)
    status: Any = column("status", Type.BYTES)
    message: Any = column("message", Type.TEXTS)


@dataclass(frozen=True)
class Solved(Verdicts):
    solutions: Any = column("solution", Type.GRIDS)


@dataclass(frozen=True)
class Counted(Solved):
    """`complete` is false where a limit or the timeout has stopped the count."""
    counts: Any = column("solutions", Type.COUNTS)
    complete: Any = column("complete", Type.BYTES)


@dataclass(frozen=True)
class Checked(Verdicts):
    """`accuracy` is NaN where there is no answer."""
    accuracy: Any = column("accuracy", Type.REALS)


@dataclass(frozen=True)
class Rated(Solved):
    """`rating` is NaN for a puzzle that is not unique, and is not Sukaku Explainer's own where `estimate` is true."""
    rating: Any = column("rating", Type.REALS)
    level: Any = column("level", Type.TEXTS)
    technique: Any = column("technique", Type.TEXTS)
    minimal: Any = column("minimal", Type.BYTES)
    estimate: Any = column("estimate", Type.BYTES)
    clues: Any = column("clues", Type.COUNTS)


@dataclass(frozen=True)
class Hinted(Verdicts):
    """As in the command's jsonl, `steps` is a list of dictionaries, and `repair` is a dictionary or None."""
    steps: Any = column("steps", Type.TEXTS)
    repair: Any = column("repair", Type.TEXTS)


@dataclass(frozen=True)
class Marked(Verdicts):
    """For strings, `candidates` is pencil marks. For an array it is flags, with one more axis for the digit.

    `undecided` names the cells that the timeout has left with digits that may be in no solution.
    """
    candidates: Any = column("candidates", Type.TEXTS)
    undecided: Any = column("undecided", Type.TEXTS)


@dataclass(frozen=True)
class Compared(Solved):
    method: Any = column("method", Type.TEXTS)
    guesses: Any = column("guesses", Type.COUNTS)
    seconds: Any = column("seconds", Type.REALS)


@dataclass(frozen=True)
class Canonical(Verdicts):
    canonical: Any = column("canonical", Type.GRIDS)
    automorphisms: Any = column("automorphisms", Type.COUNTS)


@dataclass(frozen=True)
class Deduplicated(Verdicts):
    @property
    def keep(self) -> Any:
        """True for the first puzzle of each class, and false for the others and for errors."""
        return (self.status != "duplicate") & (self.status != "error")


@dataclass(frozen=True)
class Made(Solved):
    """New puzzles, with their solutions. As a string, each carries the rules and boxes that it came with or was generated with."""
    puzzles: Any = column("puzzle", Type.GRIDS)


@dataclass(frozen=True)
class Generated(Made):
    """`source` has each variant with its rules, even where `puzzles` is an array."""
    source: Any = column("source", Type.TEXTS)
