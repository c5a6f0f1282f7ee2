"""Grids on a sheet, whether that is CSV, xlsx or ods."""
import collections
import functools
import itertools
import os
import random

import pytest
from product import EXAMPLE, SANITIZED, SOLUTION, disguise, random_puzzle, records, records_of_any_verdict, run
from spreadsheets import SAVED, address, exported, placed, rows_of, zipped

in_each_format = pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
SEVENTEEN_CLUES = "000000010400000000020000000000050407008000300001090000300400200050100000000806000".replace("0", ".")
NO_NINE = ".................1.....2.3......45.6..3.......17...8.....16......8....4..6.5..2.."
NOTES = ["Monday", "hard", "by Ann", "2024-02-29", "45351", "3.5", "Level: 4", "TRUE", "1) fill in", "[draft]"]


def readings(data):
    return [r["puzzle"] for r in records_of_any_verdict("check", input=data)]


@functools.cache
def proper_puzzles(size):
    """Each has one solution, and no clue to spare, so that an empty edge is common."""
    made = [r["puzzle"] for r in records("generate", "--size", size, "--count", 12, "--seed", 1, "--symmetry", "none")]
    return made + [SEVENTEEN_CLUES, NO_NINE] * (size == 9)


def some_puzzle(rng, size, proper):
    if proper and size <= 9:
        return disguise(rng, rng.choice(proper_puzzles(size)))
    puzzle = random_puzzle(rng, size)[0]
    return puzzle if len(puzzle) - puzzle.count(".") >= size else some_puzzle(rng, size, proper)


def random_sheet(rng, proper):
    """Returns the rows, and the puzzles by their corners."""
    size, blank = rng.choice([4, 6, 8, 9, 9, 9, 9, 12, 16]), rng.choice(["", "", "", "", "0", ".", "NaN", "n/a", "#"])
    style = rng.choice(["bare", "bare", "titles", "numbers", "notes", "labels"])
    least_gap = {"titles": 1, "numbers": 3, "labels": 2}.get(style, 0)
    down, across = rng.choice([1, 1, 1, 2, 3, 5, 12]), rng.choice([1, 1, 1, 2, 3])
    even, gap = rng.random() < 0.7, least_gap + rng.randrange(3)
    top, lefts = rng.randrange(3) + least_gap, [rng.randrange(3) + (style == "labels")]
    for _ in range(across - 1):
        lefts.append(lefts[-1] + size + rng.randint(1, 2) + (style in ("notes", "labels")))
    cells, puzzles = {}, {}
    for _ in range(down):
        for left in lefts:
            puzzles[top, left] = puzzle = some_puzzle(rng, size, proper)
            cells |= {(top + r, left + c): value for r, row in enumerate(rows_of(puzzle, blank)) for c, value in enumerate(row)}
            if style == "titles":
                cells[top - 1, left] = f"Puzzle {len(puzzles)}"
            elif style == "numbers":
                cells[top - 2, left] = str(len(puzzles))
            elif style == "notes":
                cells[top + rng.randrange(size), left + size] = rng.choice(NOTES)
            elif style == "labels":
                cells |= {(top - 1, left + n): chr(65 + n) for n in range(size)} | {(top + n, left - 1): str(n + 1) for n in range(size)}
        top += size + (gap if even else least_gap + rng.randint(1, 3))
    height, width = (max(cell[axis] for cell in cells) + 1 + rng.randrange(3) for axis in (0, 1))
    return [[cells.get((r, c), "") for c in range(width)] for r in range(height)], puzzles, f"{size} {style} '{blank}'"


@pytest.mark.parametrize("proper, most_refused", [(True, 0.06), (False, 0.08)], ids=["proper", "with several solutions"])
@pytest.mark.parametrize("name", SAVED)
def test_random_sheets_are_never_misread_and_seldom_refused(name, proper, most_refused):
    rng = random.Random(f"{name} {proper}")
    sheets = [random_sheet(rng, proper) for _ in range(int(os.environ.get("SHEETS", 60 if SANITIZED else 200)))]
    found = collections.defaultdict(list)
    for r in records_of_any_verdict("check", "--max-errors", 9999, input=zipped({str(n): SAVED[name](sheet[0]) for n, sheet in enumerate(sheets)})):
        found[int(r["part"].split(":")[0])].append(r)
    refused = 0
    for n, (sheet, puzzles, style) in enumerate(sheets):
        read = [r for r in found[n] if r["puzzle"]]
        wanted = iter((puzzle, f"{n}" if name == "csv" else f"{n}: Monday!{address(*corner)}") for corner, puzzle in puzzles.items())
        assert all((r["puzzle"], r["part"]) in wanted for r in read), f"misread: {style}\n{exported(sheet)}"
        assert len(read) == len(puzzles) or len(found[n]) > len(read), f"passed over: {style}\n{exported(sheet)}"
        refused += len(puzzles) - len(read)
    slack = 2 if SANITIZED else 1  # for the smaller sample
    assert refused <= slack * most_refused * sum(len(sheet[1]) for sheet in sheets)


@in_each_format
@pytest.mark.parametrize("gap, left", [(0, 0), (1, 0), (2, 0), (0, 1), (1, 2)])
def test_evenly_spaced_grids_are_all_read_though_they_have_several_solutions(saved, gap, left):
    rng, puzzles = random.Random(gap + left), []
    for edge in rng.choices([()] * 4 + [range(9), range(72, 81), range(0, 81, 9), range(8, 81, 9)], k=60):
        puzzles.append("".join("." if n in edge else c for n, c in enumerate(random_puzzle(rng, 9, 0.4)[0])))
    assert readings(saved([row for puzzle in puzzles for row in placed(puzzle, 0, left, gap)])) == puzzles


@pytest.mark.parametrize("size", [4, 6])
@pytest.mark.parametrize("gap", [0, 1])
def test_a_few_small_grids_that_fill_a_csv_file_are_all_read(size, gap):
    rng = random.Random(size + gap)
    for count in [2, 3, 5] * 6:
        puzzles = [some_puzzle(rng, size, True) for _ in range(count)]
        rows = [row for puzzle in puzzles for row in placed(puzzle, gap, 0)][gap:]
        assert readings(exported(rows)) == puzzles, exported(rows)


@pytest.mark.parametrize("blank", "0#")
def test_a_small_grid_that_lacks_a_row_does_not_take_in_its_margin(blank):
    assert readings(",,,,,\n,,,,,\n4,0,0,0,,\n2,0,1,0,,\n0,0,0,3,,\n,,,,,\n".replace("0", blank)) == [None]


@in_each_format
def test_a_long_sheet_reads_as_a_short_one(saved):
    rng = random.Random(1)
    puzzles = [disguise(rng, SEVENTEEN_CLUES) for _ in range(300 if SANITIZED else 3000)]
    assert readings(saved([row for puzzle in puzzles for row in placed(puzzle, 0, 1, rng.randint(1, 3))])) == puzzles


@in_each_format
def test_a_9x9_without_a_9_and_with_empty_edges_is_no_8x8(saved):
    for margins in itertools.product(range(2), repeat=4):
        assert readings(saved(placed(NO_NINE, *margins))) == [NO_NINE], margins


def test_an_8x8_on_nine_rows_of_nine_fields_is_no_9x9():
    for puzzle in proper_puzzles(8):
        assert readings(exported(placed(puzzle, 0, 0, 1, 1))) == [puzzle]


@in_each_format
@pytest.mark.parametrize("blank", ["", "0"])
@pytest.mark.parametrize("gap", [0, 1, 2])
def test_a_deleted_row_is_never_made_up(saved, blank, gap):
    puzzles = proper_puzzles(9)[:3]
    for spoiled, row in itertools.product(range(3), (0, 4, 8)):
        grids = [placed(puzzle, 0, 1, gap, blank=blank) for puzzle in puzzles]
        del grids[spoiled][row]
        got = readings(saved(sum(grids, [])))
        assert None in got and set(got) <= {None, *puzzles}, (spoiled, row)


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize("value, said", [
    ("10", "value 10 is too large for a 9x9"), ("seven", "'seven'"), ("#REF!", "'#REF!'"), ("53", "'53'"), ("4.5", "'4.5'")])
def test_a_bad_cell_is_named_and_spoils_only_its_own_grid(name, value, said):
    sheet = [row for _ in range(3) for row in placed(EXAMPLE, 0, 1, 1)]
    sheet[13][2] = value
    got = records("check", input=SAVED[name](sheet), status=2)
    assert [r["puzzle"] for r in got] == [EXAMPLE, None, EXAMPLE]
    assert got[1]["message"].startswith("line 14: cell C14: " if name == "csv" else "Monday!C14: ") and said in got[1]["message"]


@in_each_format
def test_a_word_in_an_edge_row_or_column_is_not_taken_for_a_note(saved):
    puzzle = "." * 9 + EXAMPLE[9:]
    for rows in placed(puzzle, 2, 2, 2, 2), [list(column) for column in zip(*placed(puzzle, 2, 2, 2, 2))]:
        rows[2][2] = "TRUE"
        assert readings(saved(rows)) == [None]


@in_each_format
@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("corner, header, index", [("", True, True), ("#", True, True), ("", True, False), ("", False, True)])
def test_labels_are_no_clues(saved, first, corner, header, index):
    for puzzle in EXAMPLE, SOLUTION, *proper_puzzles(4)[:3], SEVENTEEN_CLUES[9:27] + SEVENTEEN_CLUES[:9] + SEVENTEEN_CLUES[27:]:
        rows = [[str(n)] * index + row for n, row in enumerate(rows_of(puzzle), first)]
        assert readings(saved([[corner] * index + [str(first + n) for n in range(len(rows))]] * header + rows)) == [puzzle]


@in_each_format
def test_labelled_grids_side_by_side_are_not_one_large_grid(saved):
    puzzles = proper_puzzles(6)[:8]
    sheet = []
    for pair in zip(puzzles[::2], puzzles[1::2]):
        sheet += [[""] * 18] * 2 + [["", "", *"ABCDEF"] * 2 + ["", ""]]
        sheet += [["", str(n), *left, "", str(n), *right, "", ""] for n, (left, right) in enumerate(zip(*map(rows_of, pair)), 1)]
    assert readings(saved(sheet)) == puzzles


@in_each_format
def test_a_grid_may_start_as_labels_do(saved):
    puzzle = SOLUTION.translate(str.maketrans(SOLUTION[:9], "123456789"))[:9] + EXAMPLE.translate(str.maketrans(SOLUTION[:9], "123456789"))[9:]
    assert readings(saved(placed(puzzle, 1, 1, 1, 1))) == [puzzle]


@in_each_format
def test_a_title_may_have_its_number_in_the_next_cell(saved):
    assert readings(saved([row for n in (1, 2) for row in [["Puzzle", str(n)] + [""] * 7, *rows_of(EXAMPLE)]])) == [EXAMPLE] * 2


@pytest.mark.parametrize("text, expected", [
    (lambda rows: "\n".join(rows), [EXAMPLE]),
    (lambda rows: "\n".join("".join(rows[n:n + 3]) for n in (0, 3, 6)), [EXAMPLE]),
    (lambda rows: "# 1,2,3,4\n" + "".join(rows) + "Grid 2\n" + "".join(rows) + EXAMPLE + "\n", [EXAMPLE] * 3),
    (lambda rows: "".join(rows[:4] + [rows[4][2:]] + rows[5:] + ["\n"] + rows), [None, EXAMPLE]),
    (lambda rows: "".join([rows[0][:-1] + ',"hard, and\n1,2,3,4 long"\n'] + rows[1:]), [EXAMPLE]),
    (lambda rows: "".join(rows).replace(",", ";").replace("5", "5,00"), [EXAMPLE]),
    (lambda rows: "".join(rows + ["\n"] + [",,,,,,,,\n"] * 9), [EXAMPLE, "." * 81]),
    (lambda rows: "".join(rows + ["\n"] + [exported(rows_of(EXAMPLE, "0"), " ")]), [EXAMPLE, None]),
], ids=["double spaced", "bands", "comments, titles and lines", "a short row", "a note in quotes", "decimal commas", "an empty grid", "another syntax"])
def test_lines_of_csv(text, expected):
    assert readings(text(exported(rows_of(EXAMPLE)).splitlines(keepends=True))) == expected


def test_values_past_the_last_column_are_an_error():
    assert "1,024 columns" in run("check", input=exported(placed(EXAMPLE, 0, 0) + placed(EXAMPLE, 1, 1030)), status=2).stdout


@in_each_format
@pytest.mark.parametrize("blank", ["", "0"])
def test_titles_over_a_puzzle_and_its_solution_are_no_header(saved, blank):
    rows = [left + [""] + right for left, right in zip(rows_of(EXAMPLE, blank), rows_of(SOLUTION))]
    assert readings(saved([["Puzzle"] + [""] * 9 + ["Solution"] + [""] * 8] + rows)) == [EXAMPLE, SOLUTION]


@in_each_format
def test_numbers_that_pandas_writes_over_stacked_grids_are_no_row(saved):
    puzzles = proper_puzzles(9)[:3]
    assert readings(saved([list("012345678")] + [row for puzzle in puzzles for row in rows_of(puzzle, "0")])) == puzzles


@in_each_format
@pytest.mark.parametrize("spacer", [[], [""]], ids=["rows", "rows and columns"])
def test_empty_lines_may_part_the_boxes_if_blanks_are_written_out(saved, spacer):
    rows = [row[:3] + spacer + row[3:6] + spacer + row[6:] for row in rows_of(EXAMPLE, "0")]
    gap = [[""] * len(rows[0])]
    sheet = rows[:3] + gap + rows[3:6] + gap + rows[6:] + gap
    assert readings(saved(sheet * 2)) == [EXAMPLE] * 2
    assert readings(saved(sheet[1:])) == [None]


@in_each_format
def test_cells_may_stand_in_one_column(saved):
    assert readings(saved([[cell] for row in rows_of(EXAMPLE, "0") for cell in row])) == [EXAMPLE]


@in_each_format
@pytest.mark.parametrize("blank", ["", "0"])
def test_each_row_may_be_a_puzzle(saved, blank):
    puzzles = proper_puzzles(9)
    assert readings(saved([sum(rows_of(puzzle, blank), []) for puzzle in puzzles])) == puzzles


@pytest.mark.parametrize("saved", [SAVED["xlsx"], SAVED["ods"]], ids=["xlsx", "ods"])
def test_a_workbooks_rows_across_eight_grids_are_no_puzzles(saved):
    puzzles = proper_puzzles(9)[:8]
    assert readings(saved([sum(rows, [""]) for rows in zip(*(placed(puzzle, 0, 1) for puzzle in puzzles))])) == puzzles


@in_each_format
def test_a_grid_above_a_header_is_no_title(saved):
    assert readings(saved(rows_of(EXAMPLE) + [[""] * 9, ["name", "text"] + [""] * 7, ["b", SOLUTION] + [""] * 7])) == [EXAMPLE, SOLUTION]


@in_each_format
def test_a_row_that_was_deleted_among_evenly_spaced_grids_is_not_made_up(saved):
    puzzles = proper_puzzles(9)[:12]
    for row in 0, 4, 8:
        grids = [placed(puzzle, 0, 1, 2) for puzzle in puzzles]
        del grids[4][row]
        got = readings(saved(sum(grids, [])))
        assert None in got and set(got) <= {None, *puzzles}, row


@in_each_format
@pytest.mark.parametrize("lines", [
    ["", "", "1     2     3", "", "   1     3  1", "2  3", " 3    2        2", "      3 1    3 1", ""],
    ["", "5    6", "", " 3     1", "   1", " 2   3 4", "   4 2", ""],
], ids=["parts of two", "two and their numbers"])
def test_small_grids_side_by_side_make_no_false_one(saved, lines):
    got = readings(saved([[c.strip() for c in line.ljust(16)] for line in lines]))
    assert None in got and not {"1...3......2...3", "5....6.......3.......1...2...3...4.2"} & set(got)


def test_an_empty_last_row_does_not_move_a_small_grid():
    got = records("solve", input=",,,1\n,,,\n2,,,4\n3,,,\n,,,\n,,,\n4,,,\n,,,2\n1,,,3\n,,,\n", status=2)
    assert {r["puzzle"] for r in got} <= {None, "...1....2..43...", "....4......21..3"}


def test_a_4x4_of_two_clues_is_not_passed_over():
    assert "error" in [r["status"] for r in records("solve", input="3,,,\n,,4,\n,,,\n,,,\n,,,\n4,,,\n,,,2\n1,,,3\n", status=2)]
