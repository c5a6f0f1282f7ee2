"""Random 9x9 puzzles under each kind of rule, as f-puzzles. They have few clues or none, which is where searches go astray."""
import itertools
import json
import random
from collections.abc import Callable
from typing import Any

Rule = dict[str, Any]
Grid = list[int]
Test = Callable[[list[int]], bool]
# Draws one rule, and says whether the grid obeys it.
Maker = Callable[[random.Random, Grid], tuple[Rule, bool]]


def names(cells: list[int]) -> list[str]:
    return [f"R{cell // 9 + 1}C{cell % 9 + 1}" for cell in cells]


def path(rng: random.Random, shortest: int, longest: int, diagonal: bool = True) -> list[int]:
    cells, length = [rng.randrange(81)], rng.randint(shortest, longest)
    while len(cells) < length:
        row, column = divmod(cells[-1], 9)
        near = [9 * r + c for r in range(max(row - 1, 0), min(row + 2, 9)) for c in range(max(column - 1, 0), min(column + 2, 9))
                if 9 * r + c not in cells and (diagonal or r == row or c == column)]
        cells = cells + [rng.choice(near)] if near else [rng.randrange(81)]
    return cells


def line(shortest: int, longest: int, holds: Test) -> Maker:
    def make(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
        cells = path(rng, shortest, longest)
        return {"lines": [names(cells)]}, holds([grid[cell] for cell in cells])
    return make


def dot(holds: Test, **more: str) -> Maker:
    def make(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
        cells = path(rng, 2, 2, diagonal=False)
        return {"cells": names(cells), **more}, holds(sorted(grid[cell] for cell in cells))
    return make


def edge(clue: Callable[[list[int]], int]) -> Maker:
    def make(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
        k = rng.randrange(9)
        place, digits = rng.choice([(f"R{k + 1}C0", grid[9 * k:9 * k + 9]), (f"R0C{k + 1}", grid[k::9])])
        return {"cell": place, "value": str(clue(digits))}, True
    return make


def arrow(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
    rule, holds = line(3, 5, lambda v: v[0] == sum(v[1:]))(rng, grid)
    return {**rule, "cells": rule["lines"][0][:1]}, holds


def cage(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
    cells = path(rng, 2, 6, diagonal=False)
    return {"cells": names(cells), "value": str(sum(grid[cell] for cell in cells))}, len({grid[cell] for cell in cells}) == len(cells)


def clone(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
    while True:
        cells, down, right = path(rng, 2, 4, diagonal=False), rng.randint(1, 7), rng.choice([-1, 1]) * rng.randint(1, 7)
        if all(cell // 9 + down < 9 and 0 <= cell % 9 + right < 9 for cell in cells):
            copies = [cell + 9 * down + right for cell in cells]
            return {"cells": names(cells), "cloneCells": names(copies)}, all(grid[a] == grid[b] for a, b in zip(cells, copies))


def quadruple(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
    corner = 9 * rng.randrange(8) + rng.randrange(8)
    cells = [corner, corner + 1, corner + 9, corner + 10]
    return {"cells": names(cells), "values": rng.sample([grid[cell] for cell in cells], rng.randint(2, 4))}, True


def extra_region(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
    cells = path(rng, 9, 9)
    return {"cells": names(cells)}, len({grid[cell] for cell in cells}) == 9


def indexer(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
    cell = rng.randrange(81)
    return {"cells": names([cell])}, grid[cell - cell % 9 + grid[cell] - 1] == cell % 9 + 1


def little_killer(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
    column, (direction, step) = rng.randrange(1, 8), rng.choice([("DR", 1), ("DL", -1)])
    cells = [9 * row + column + step * row for row in range(9) if 0 <= column + step * row < 9]
    return {"cell": f"R0C{column + 1 - step}", "direction": direction, "cells": names(cells), "value": str(sum(grid[cell] for cell in cells))}, True


def region_sum(rng: random.Random, grid: Grid) -> tuple[Rule, bool]:
    cells = path(rng, 4, 8)
    sums = [sum(grid[cell] for cell in visit) for _, visit in itertools.groupby(cells, lambda cell: (cell // 27, cell % 9 // 3))]
    return {"lines": [names(cells)]}, len(sums) > 1 and len(set(sums)) == 1


def in_threes(kind: Callable[[int], int]) -> Test:
    return lambda v: all(len({kind(digit) for digit in v[i:i + 3]}) == 3 for i in range(len(v) - 2))


def gaps(digits: list[int]) -> list[int]:
    return [b - a for a, b in zip(digits, digits[1:])]


# By the key in f-puzzles: the most rules in a puzzle, and their maker.
KINDS: dict[str, tuple[int, Maker]] = {
    "thermometer": (12, line(3, 6, lambda v: min(gaps(v)) > 0)),
    "palindrome": (9, line(5, 7, lambda v: v == v[::-1])),
    "betweenline": (14, line(4, 6, lambda v: all(min(v[0], v[-1]) < digit < max(v[0], v[-1]) for digit in v[1:-1]))),
    "lockout": (12, line(4, 6, lambda v: abs(v[0] - v[-1]) > 3 and not any(min(v[0], v[-1]) <= digit <= max(v[0], v[-1]) for digit in v[1:-1]))),
    "renban": (14, line(3, 6, lambda v: set(gaps(sorted(v))) == {1})),
    "nabner": (14, line(3, 4, lambda v: min(gaps(sorted(v))) > 1)),
    "whispers": (10, line(3, 6, lambda v: all(abs(gap) > 4 for gap in gaps(v)))),
    "entropicline": (12, line(4, 7, in_threes(lambda digit: (digit - 1) // 3))),
    "modularline": (12, line(4, 7, in_threes(lambda digit: digit % 3))),
    "doublearrow": (12, line(4, 6, lambda v: v[0] + v[-1] == sum(v[1:-1]))),
    "zipperline": (10, line(5, 5, lambda v: v[0] + v[4] == v[1] + v[3] == v[2])),
    "regionsumline": (10, region_sum),
    "arrow": (12, arrow),
    "killercage": (20, cage),
    "littlekillersum": (12, little_killer),
    "clone": (7, clone),
    "quadruple": (16, quadruple),
    "extraregion": (4, extra_region),
    "columnindexer": (20, indexer),
    "difference": (24, dot(lambda v: v[1] - v[0] == 1)),
    "ratio": (16, dot(lambda v: v[1] == 2 * v[0])),
    "xv": (16, dot(lambda v: sum(v) == 10, value="X")),
    "sandwichsum": (14, edge(lambda v: sum(v[min(v.index(1), v.index(9)) + 1:max(v.index(1), v.index(9))]))),
    "xsum": (12, edge(lambda v: sum(v[:v[0]]))),
    "skyscraper": (16, edge(lambda v: len(set(itertools.accumulate(v, max))))),
}
WHOLE_GRID = "antiknight", "antiking", "disjointgroups", "nonconsecutive", "diagonal+"


def draw_rules(rng: random.Random, kind: str, grids: list[Grid], planted: bool) -> list[Rule]:
    """Each rule holds in some grid. If they are planted it is the first for all, so that there is a solution."""
    most, make = KINDS[kind]
    rules: dict[str, Rule] = {}
    for _ in range(rng.randint(most // 2, most)):
        draws = (make(rng, grids[0] if planted else rng.choice(grids)) for _ in range(3000))
        for rule in itertools.islice((rule for rule, holds in draws if holds), 1):
            rules[rule.get("cell") or json.dumps(rule)] = rule
    return list(rules.values())


def random_puzzle(rng: random.Random, kind: str, solutions: list[str]) -> str:
    grids = [[int(digit) for digit in solution] for solution in rng.sample(solutions, 20)]
    planted = rng.random() < 0.6
    clues = rng.sample(range(81), rng.randint(6, 14) if kind in WHOLE_GRID else rng.choice([0, 2, 6]))
    cells = [{"value": grids[0][cell], "given": True} if cell in clues else {} for cell in range(81)]
    if kind == "mixed":
        rules: dict[str, object] = {key: draw_rules(rng, key, grids, planted)[::2] for key in rng.sample(list(KINDS), 3)}
    else:
        rules = {kind: True if kind in WHOLE_GRID else draw_rules(rng, kind, grids, planted)}
    return json.dumps({"size": 9, "grid": [cells[i:i + 9] for i in range(0, 81, 9)], **rules})


def random_marks(rng: random.Random, solutions: list[str]) -> str:
    """As 729 characters. Every cell has the same number of candidates, give or take one."""
    solution, planted, count = rng.choice(solutions), rng.random() < 0.6, rng.randint(4, 7)
    cells = ({*rng.sample("123456789", count + rng.randint(-1, 0)), digit if planted else rng.choice("123456789")} for digit in solution)
    return "".join(digit if digit in cell else "." for cell in cells for digit in "123456789")
