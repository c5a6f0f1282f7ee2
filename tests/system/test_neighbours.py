"""Properties of the reader: a record reads the same wherever it stands, and no puzzle vanishes."""
import json
import random

import pytest
from product import EXAMPLE, SANITIZED, random_puzzle, records_of_any_verdict

READ_BYTES = 128 << 10


def rows(puzzle):
    return [puzzle[i:i + 9] for i in range(0, 81, 9)]


def numbers(puzzle):
    return [[int(c) for c in row.replace(".", "0")] for row in rows(puzzle)]


def bordered(puzzle):
    lines = ["| " + " | ".join(" ".join(row[k:k + 3]) for k in (0, 3, 6)) + " |" for row in rows(puzzle)]
    rule = ["+-------" * 3 + "+"]
    return "\n".join(rule + lines[:3] + rule + lines[3:6] + rule + lines[6:] + rule)


# Each takes a puzzle and its solution, and gives the text, its id, and whether it has the answer.
TEXT_FORMS = [
    lambda p, s: (p, None, False),
    lambda p, s: (p.replace(".", "*"), None, False),
    lambda p, s: (f'{p} # tags: ["easy"]', None, False),
    lambda p, s: (f"p7 {p} {s}", "p7", True),
    lambda p, s: (f"Puzzle 2: {p}", "Puzzle 2", False),
    lambda p, s: (",".join(p.replace(".", "0")), None, False),
    lambda p, s: (f'7,"{numbers(p)}","{numbers(s)}"', "7", True),
    lambda p, s: ("\n".join(rows(p)) + "\n", None, False),
    lambda p, s: ("Grid 01\n" + "\n".join(map(" ".join, rows(p.replace(".", "0")))) + "\n", None, False),
    lambda p, s: ("\n".join(f"Row {n}: {row}" for n, row in enumerate(rows(p), 1)) + "\n", None, False),
    lambda p, s: (bordered(p) + "\n", None, False),
    lambda p, s: (f"grid = {numbers(p)};".replace("], ", "], /* ] */\n"), None, False),
]
JSON_FORMS = [
    lambda p, s: (json.dumps({"id": "é\n", "puzzle": p, "solution": s}), "é\n", True),
    lambda p, s: (json.dumps({"solved": numbers(s), "unsolved": numbers(p)}, indent=1), None, True),
    lambda p, s: (json.dumps({"puzzles": [{"id": 3, "puzzle": p, "solution": s}]}), "3", True),
]
SHEET_FORMS = [
    lambda p, s: ("\n".join(",".join(row).replace(".", "") for row in rows(p)) + "\n", None, False),
    lambda p, s: ("Monday,,,,,,,,\n" + "\n".join(",".join(row).replace(".", "") for row in rows(p)) + "\n", None, False),
]
XML_FORMS = [
    lambda p, s: (f'<opensudoku>\n<game\n data="{p}"/></opensudoku>', None, False),
    lambda p, s: (f"<sudoku><id>4</id>\n<puzzle>{p}</puzzle></sudoku>", "4", False),
]


@pytest.mark.parametrize("seed", range(1 if SANITIZED else 3))
@pytest.mark.parametrize("forms", [TEXT_FORMS, JSON_FORMS, SHEET_FORMS, XML_FORMS], ids=["text", "json", "sheet", "xml"])
def test_a_record_reads_the_same_beside_others_of_its_syntax_and_across_any_read(forms, seed):
    rng = random.Random(seed)
    pairs = [random_puzzle(rng, 9, 0.5) for _ in range(8)]
    end = rng.choice(["\n", "\r\n", "\r"])
    data, expected = b"", []
    for index in range(120):
        puzzle, solution = rng.choice(pairs)
        text, name, answered = rng.choice(forms)(puzzle, solution)
        text = (text + "\n").replace("\n", end).encode()
        if index % 8 == 7:  # a comment of such a length that a read ends inside this record
            data += b"# " + b"#" * (-(len(data) + 2 + len(end) + rng.randrange(len(text))) % READ_BYTES + READ_BYTES) + end.encode()
        first = data.count(end.encode()) + 1
        expected.append((puzzle, name, "correct" if answered else "valid", range(first, first + text.count(end.encode()))))
        data += text
    with open("in", "wb") as file:
        file.write(data)
    got = records_of_any_verdict("check", "in")
    assert [(r["puzzle"], r["id"], r["status"]) for r in got] == [each[:3] for each in expected]
    assert all(r["line"] in each[3] for r, each in zip(got, expected))


@pytest.mark.parametrize("between", ["", "Grid 02", "+---+---+"])
def test_pencil_marks_on_81_lines_are_not_more_grids(between):
    marks = ["123456789" if c == "." else "." * (int(c) - 1) + c + "." * (9 - int(c)) for c in EXAMPLE]
    [alone] = records_of_any_verdict("solve", input="\n".join(marks))
    got = records_of_any_verdict("solve", input="\n".join([between, *rows(EXAMPLE), between, *marks]))
    assert [record["puzzle"] for record in got] == [EXAMPLE, alone["puzzle"]]


@pytest.mark.parametrize("line", ["Grid 07", "Puzzle 7:", "Sudoku #12345678", "Sudoku 530070000", "Grid 7: 53..7....", "Grid", "Row 1234", "Abcd 1234"])
def test_a_heading_reads_the_same_before_the_first_grid_as_before_the_rest(line):
    text = "\n".join([line, *rows(EXAMPLE), "", ""])
    once, thrice = ([r["status"] for r in records_of_any_verdict("check", input=text * times)] for times in (1, 3))
    assert thrice == once * 3


@pytest.mark.parametrize("blank, gap", [("@", ""), ("+", " "), ("●", " "), ("nil", ","), ("", " & "), ("", "</td><td>")])
def test_a_grid_in_an_unknown_layout_is_no_title(blank, gap):
    strange = [gap.join(blank if c == "." else c for c in row) for row in rows(EXAMPLE)]
    got = records_of_any_verdict("check", input="\n".join([*rows(EXAMPLE), "", *strange, "", *rows(EXAMPLE)]))
    assert [r["status"] for r in got if r["status"] != "error"] == ["valid"] * 2
    assert got[1]["status"] == "error"


WRAPPERS = ["{}", "Puzzle 2: {}", "Name: {}", "[{}]", "see {} above", "<p>{}</p>", "Level (easy) = {}:", '{{"note": "{}"}}', '["{}"]', "x = '{}'",
            '<?xml version="1.0"?><a b="{}"/>', "Difficulty: Easy {} (hard)"]


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_what_could_be_a_puzzle_or_a_row_is_never_passed_over(wrapper):
    scraps = [EXAMPLE[:length] for length in (9, 20, 28, 29, 30, 45, 64, 80, 81)] + [" ".join(EXAMPLE[:9]), " ".join(EXAMPLE[:40])]
    lines = [line for scrap in scraps for line in (EXAMPLE, "", wrapper.format(scrap), "")]
    seen = {record["line"] for record in records_of_any_verdict("check", input="\n".join(lines))}
    assert [line for number, line in enumerate(lines, 1) if line and number not in seen] == []
