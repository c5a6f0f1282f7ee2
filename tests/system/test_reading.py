"""Files as people have them: the kept cases, random mixes of quirks, and the limits."""
import gzip
import json
import math
import random
import re
import resource
from pathlib import Path

import pytest
from product import EXAMPLE, GRID, ROOT, SANITIZED, SOLUTION, SYMBOLS, box_of, random_puzzle, records, records_of_any_verdict, run, solves

# Layouts that are too rare to be read. Each record gets an error, and none is misread or passed over.
REFUSED = {"rare-app-gnome-sudoku.save", "rare-app-ksudoku.xml", "rare-line-size-semicolon.txt", "rare-line-size-then-cells.txt",
           "rare-grid-packed-rows-in-brackets.txt", "rare-json-object-for-each-cell.json", "rare-list-cell-per-line-space-for-blank.txt",
           "rare-triples-4x4-from-0.txt", "rare-xml-cells-with-coordinates.xml"}


def readings(data, *words):
    return [r["puzzle"] or "error" for r in records_of_any_verdict("check", *words, input=data)]


@pytest.mark.parametrize("want", sorted((ROOT / "tests/cases").glob("*.want")), ids=lambda path: path.stem)
def test_case(want):
    got = records_of_any_verdict("solve", want.with_suffix(""))
    if want.stem in REFUSED:
        assert {r["status"] for r in got} == {"error"}
        return
    assert [f"{r['status']} {r['puzzle'] or ''}".strip() for r in got] == want.read_text().splitlines()
    assert all(solves(r["puzzle"], r["solution"]) for r in got if r["solution"])


def split(items, each):
    return [items[i:i + each] for i in range(0, len(items), each)]


def rows_of(puzzle, blank, numbers=False):
    cells = [blank if c == "." else str(SYMBOLS.index(c) + 1) if numbers else c for c in puzzle]
    return split(cells, math.isqrt(len(puzzle)))


# Each of these picks a style, and returns a function from a puzzle's rows to its lines, and the blank to use.

def plain_style(rng, size):
    tall, wide = box_of(size)
    gap, box_gap = rng.choice([("", ""), ("", " "), (" ", " "), (" ", "   "), ("  ", "  "), ("\t", "\t"), (", ", ", "), (",", ",")])
    indent, after_band, after_row = rng.choice(["", "", "  ", "\t"]), rng.random() < 0.3, rng.random() < 0.2
    end = rng.choice(["", "", " ", gap])

    def draw(rows):
        lines = []
        for index, row in enumerate(rows):
            lines += [""] * (index > 0 and (after_row or (after_band and index % tall == 0)))
            lines.append(indent + box_gap.join(gap.join(box) for box in split(row, wide)) + end)
        return lines
    return draw, rng.choice("0._*-x"), gap != "" and size > 9


def bordered_style(rng, size):
    tall, wide = box_of(size)
    bar, dash, corner = rng.choice(["|-+", "|-|", "|=+", "│─┼", "║═╬", "|--", "!-+"])
    gap, framed = rng.choice(["", " "]), rng.random() < 0.6
    blank = rng.choice("0._x" + ("  " if (gap or framed) and size != 12 else "") + ("-*" if corner != "-" and gap else ""))

    def draw(rows):
        def line(pieces, joint):
            return joint + joint.join(pieces) + joint if framed else joint.join(pieces)[len(gap):]
        rule = line([dash * (wide + len(gap) * (wide + 1))] * tall, corner)
        lines = [rule] * framed
        for band in split(rows, tall):
            lines += [line([gap + gap.join(box) + gap for box in split(row, wide)], bar) for row in band] + [rule]
        return [text.rstrip() for text in (lines if framed else lines[:-1])]
    return draw, blank, False


def sheet_style(rng, size):
    delimiter, quote = rng.choice(",;\t"), rng.choice(['', '', '"'])
    return lambda rows: [delimiter.join(quote + c + quote for c in row) for row in rows], rng.choice(["", "", "0", " "]), True


def array_style(rng, size):
    (opener, closer), quote = rng.choice(["[]", "[]", "{}", "()"]), rng.choice(["", "", '"', "'"])
    comma = rng.choice([", ", ",", " " if opener == "[" else ","])
    head, tail = rng.choice([("", ""), ("grid = ", ""), (f"int a[{size}][{size}] = ", ";"), ("np.array(", ", dtype=int)")])
    row_break, remark = rng.choice(["\n ", ""]), rng.choice(["", "", " # row 1, 2", " // 3"])

    def draw(rows):
        inner = [opener + comma.join(quote + c + quote for c in row) + closer for row in rows]
        return (head + opener + (comma + (remark if row_break else "") + row_break).join(inner) + closer + tail).split("\n")
    return draw, rng.choice([".", "0", ""] if quote else ["0", "-1", "null", "None"]), True


def grids_file(rng, size, puzzles, spoiled):
    style = rng.choice([plain_style, plain_style, bordered_style, sheet_style, array_style])
    draw, blank, numbers = style(rng, size)
    heading = rng.choice([None, None, "Grid {:02}", "Puzzle {} (hard)", "# number {}", "Rätsel Nr. {}", "== Level {} =="])
    blank_lines = rng.choice([0, 1, 2]) if heading or spoiled is None else 3
    lines = []
    for index, puzzle in enumerate(puzzles):
        rows = rows_of(puzzle, blank, numbers)
        if index == spoiled:
            row = rng.randrange(size)
            fault = rng.choice(["no row", "extra row"] + ["short row", "long row"] * (blank != " "))
            rows[row:row + 1] = {"no row": [], "extra row": [rows[row]] * 2, "short row": [rows[row][1:]], "long row": [rows[row] + ["1"]]}[fault]
        lines += ([heading.format(index + 1)] if heading else []) + draw(rows) + [""] * blank_lines
    return lines


def spoil(rng, puzzle):
    return rng.choice([puzzle[1:], puzzle + "1", "?" + puzzle[1:]])


def lines_file(rng, size, puzzles, spoiled):
    blank, gap = rng.choice("0._*-x"), rng.choice(["", "", "", " ", ","]) if size > 4 else ""
    separator = rng.choice([" ", "\t", ",", ";"])
    before, after = ("", "") if gap else (rng.choice(["", "", "p{}", "{}", "00a41c7e93b{}"]), rng.choice(["", "", "7.2", "# by hand", "{}"]))
    lines = rng.choice([[], [str(len(puzzles))], ["# 3 sets, 2024-02-29", ""]])
    for index, puzzle in enumerate(puzzles):
        cells = gap.join(sum(rows_of(spoil(rng, puzzle) if index == spoiled else puzzle, blank), []) if index != spoiled
                         else spoil(rng, puzzle).replace(".", blank))
        lines.append(separator.join(filter(None, [before.format(index), cells, after.format(puzzle.replace(".", "1"))])))
    return lines


def table_file(rng, size, puzzles, spoiled):
    delimiter, quote, case = rng.choice(",;\t"), rng.choice(['', '"']), rng.choice([str.lower, str.upper, str.title])
    name, blank = rng.choice(["puzzle", "quizzes", "question"]), rng.choice("0.")
    columns = rng.sample([name, "id", "solution", "note"], 4)
    lines = rng.choice([[], ["Export of 2024"]]) + [delimiter.join(quote + case(c) + quote for c in columns)]
    for index, puzzle in enumerate(puzzles):
        fields = {name: (spoil(rng, puzzle) if index == spoiled else puzzle).replace(".", blank), "id": str(index),
                  "solution": SOLUTION, "note": f'a{delimiter}""b""\nc' if quote else "it's 5\" wide"}
        lines += delimiter.join(quote + fields[c] + quote for c in columns).split("\n")
    return lines


def json_file(rng, size, puzzles, spoiled):
    nested = rng.random() < 0.5 and spoiled is None
    objects = [{"id": i, "scores": [1, 2, 3, 4], "puzzle": [list(map(int, row)) for row in rows_of(p, "0", True)] if nested
                else spoil(rng, p) if i == spoiled else p, "solution": SOLUTION} for i, p in enumerate(puzzles)]
    if rng.random() < 0.5:
        return [json.dumps(item) for item in objects]
    return json.dumps(rng.choice([objects, {"version": 2, "items": objects}]), indent=rng.choice([None, 1])).split("\n")


def encode(rng, lines):
    ends = rng.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]])
    text = "".join(line + rng.choice(ends) for line in lines)
    text = text.rstrip("\r\n") if rng.random() < 0.3 else text
    if rng.random() < 0.1:
        text = text.translate({ord("0") + digit: 0xff10 + digit for digit in range(10)}) if '{"' not in text and "{\n" not in text.replace("\r", "\n") else text
    data = text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))
    return gzip.compress(data) if rng.random() < 0.15 else data


@pytest.mark.parametrize("seed", range(4 if SANITIZED else 20))
def test_random_puzzles_in_random_forms_read_back(seed):
    for trial in range(40):
        rng = random.Random(f"{seed} {trial}")
        size = rng.choice([9] * 8 + [4, 6, 8, 12, 16, 25])
        puzzles = [random_puzzle(rng, size, 0.5)[0] for _ in range(rng.choice([1, 2, 5, 30]))]
        spoiled = rng.randrange(len(puzzles)) if size > 8 and rng.random() < 0.4 else None
        lines = rng.choice([grids_file] * 5 + [lines_file, table_file, json_file])(rng, size, puzzles, spoiled)
        expected = ["error" if i == spoiled else p for i, p in enumerate(puzzles)]
        assert readings(encode(rng, lines)) == expected, f"trial {trial}:\n" + "\n".join(lines[:45])


@pytest.mark.parametrize("size, box", [(4, None), (6, None), (6, (3, 2)), (9, None), (12, (4, 3)), (16, None), (16, (2, 8)), (25, None)])
@pytest.mark.parametrize("form", ["grid", "line", "csv", "jsonl"])
def test_results_read_back_as_input(form, size, box):
    rng = random.Random(size)
    pairs = [random_puzzle(rng, size, 0.1, box) for _ in range(3)]
    words = ["--box", "%dx%d" % box] if box else []
    result = run("solve", "--format", form, *words, input="".join(p + "\n" for p, _ in pairs)).stdout
    got = records("solve", *(words if form != "grid" else []), input=result)
    assert len(got) == 3 and all(solves(p, r["solution"], box) for (p, _), r in zip(pairs, got))


def test_sizes_may_be_mixed():
    rng = random.Random(2)
    puzzles = [random_puzzle(rng, size, 0.3)[0] for size in (9, 4, 16, 6, 9, 25, 4, 12)]
    assert readings("\n".join(puzzles)) == puzzles
    assert readings("\n\n".join("\n".join(map(" ".join, rows_of(p, "0", True))) for p in puzzles)) == puzzles


ROWS = GRID.splitlines()
SMALL = "341..2....2..143"
SMALL_ROWS = [[int(c) for c in row] for row in split(SMALL.replace(".", "0"), 4)]
SPREAD = ",".join(GRID.split())
AMBIGUOUS = {
    "a named column never falls back": (f"puzzle,solution\n,{SOLUTION}\n{EXAMPLE[1:]},{SOLUTION}\n", ["error", "error"]),
    "a short puzzle beside its solution": (f"{EXAMPLE[1:]} {SOLUTION}\n", ["error"]),
    "several short lines": (f"{EXAMPLE}\n" + f"{EXAMPLE[1:]}\n" * 3 + f"{EXAMPLE}\n", [EXAMPLE] + ["error"] * 3 + [EXAMPLE]),
    "a flood of prose": (f"{EXAMPLE}\n" + "lorem ipsum dolor\n" * 5000 + f"{EXAMPLE}\n", [EXAMPLE, "error", EXAMPLE]),
    "stray lines among puzzles":
        (f"{EXAMPLE}\nnot a puzzle\n{EXAMPLE}\n{EXAMPLE[:20]}\n{EXAMPLE[:21]}\n{EXAMPLE[:5]}", [EXAMPLE, "error", EXAMPLE, "error", "error", "error"]),
    "headings among lines": (f"Easy ones\n{EXAMPLE}\n\nHard ones\n{EXAMPLE}\n{'-' * 79}\n", [EXAMPLE] * 2),
    "a uuid and a numeric hash as ids": (f"3f2504e0-4f89-41d3-9a0c-0305e82c3301 {EXAMPLE}\n{'1234567890' * 3}12,{EXAMPLE}\n", [EXAMPLE] * 2),
    "rows on one line": (" ".join(split(EXAMPLE, 9)) + "\n" + "/".join(split(EXAMPLE, 9)), [EXAMPLE] * 2),
    "a date and a year around a grid": ("2024-02-29\n" + GRID + "2024\n", [EXAMPLE]),
    "a title that is a column's name": ("Puzzle\n" + GRID, [EXAMPLE]),
    "rules of dashes and stars": ("[Puzzle]\n" + GRID + "---------\n" + GRID + "* * * * * * * * *\n" + GRID, [EXAMPLE] * 3),
    "an empty grid first": (".........\n" * 9 + GRID, ["." * 81, EXAMPLE]),
    "an empty sheet": (",,,,,,,,\n" * 9, ["." * 81]),
    "ten rows": ("1 2 3 4 5 6 7 8 9\n" + GRID, ["error"]),
    "pandas labels": (",0,1,2,3,4,5,6,7,8\n" + "".join(f"{i},{row.replace(' ', ',')}\n" for i, row in enumerate(ROWS)), [EXAMPLE]),
    "floats in a sheet": ("".join(",".join(c + ".0" if c != "0" else "" for c in row.split()) + "\n" for row in ROWS), [EXAMPLE]),
    "numpy savetxt": ("".join(" ".join(f"{int(c):.18e}" for c in row.split()) + "\n" for row in ROWS), [EXAMPLE]),
    "numpy floats": ("[" + "\n ".join("[" + " ".join(c + "." for c in row.split()) + "]" for row in ROWS) + "]", [EXAMPLE]),
    "a list for each row": ("".join(f"[{row.replace(' ', ', ')}]\n" for row in ROWS), [EXAMPLE]),
    "lists of rows and of puzzles": (json.dumps(split(EXAMPLE, 9)) + "\n" + json.dumps([EXAMPLE, EXAMPLE[1:]]), [EXAMPLE, EXAMPLE, "error"]),
    "a flat list": (json.dumps([int(c) for c in GRID.split()]), [EXAMPLE]),
    "broken json lines": (f'{{"puzzle": "{EXAMPLE[:40]}\n{{"puzzle": "{EXAMPLE}"}}\n{{"puzzle": null, "other": "{SOLUTION}"}}', ["error", EXAMPLE, "error"]),
    "quotes in csv": (f'id,puzzle\n1,"{EXAMPLE}\n2,"{EXAMPLE}"\n3,"{GRID}"\nid,puzzle\n,\n', ["error", EXAMPLE, EXAMPLE]),
    "opensudoku with a comment":
        (f'<?xml version="1.0"?><opensudoku><!-- <game data="1"/> --><game data=\'{EXAMPLE}\'/><game\ndata="12"/></opensudoku>', [EXAMPLE, "error"]),
    "latin-1": ("Café du coin\n".encode("latin-1") + GRID.replace(" ", "\xa0").encode("latin-1"), [EXAMPLE]),
    "utf-16 with no mark": (GRID.encode("utf-16-be"), [EXAMPLE]),
    "gzip members and padding": (gzip.compress(GRID.encode()) * 2 + b"\0" * 9, [EXAMPLE] * 2),
    "a margin of one": ("," * 9 + "\n" + "".join("," + row.replace(" ", ",").replace("0", "") + "\n" for row in ROWS), [EXAMPLE]),
    "empty rows under a sheet": (GRID.replace(" ", ",") + ",,,,,,,,\n" * 3, [EXAMPLE]),
    "a table in a fence": (f"```\nSurvey,,,\n,,,\nid,puzzle,a,b\n1,{EXAMPLE},,\n```\n", [EXAMPLE]),
    "ids that start with a hash": (f"id,puzzle\n#1,{EXAMPLE}\n#2,{EXAMPLE}\n", [EXAMPLE] * 2),
    "a hash as a column's name": (f"#,solution,puzzle\n1,{SOLUTION},{EXAMPLE}\n", [EXAMPLE]),
    "a commented header": (f"# solution,puzzle\n{SOLUTION},{EXAMPLE}\n", [EXAMPLE]),
    "a comment that is no header": (f"# puzzle,solution\n{EXAMPLE} {SOLUTION}\n", [EXAMPLE]),
    "a markdown table": (f"| solution | puzzle |\n|---|:-:|\n| {SOLUTION} | {EXAMPLE} |\n", [EXAMPLE]),
    "question marks and letter o": (GRID.replace("0", "?") + "\n" + GRID.replace("0", "o").replace(" ", "") + "\n" + GRID, [EXAMPLE, "error", EXAMPLE]),
    "rounded by a spreadsheet":
        (f"{EXAMPLE.replace('.', '?')}\n5.3007E+80,{SOLUTION}\n{EXAMPLE}\n1 puzzle generated in 0.013274 seconds.\n", [EXAMPLE, "error", EXAMPLE]),
    "two short grids": ("\n".join(ROWS[:7] + [""] + ROWS[:8]), ["error", "error"]),
    "a blank line inside a grid": ("\n".join(ROWS[:4] + [""] + ROWS[4:] + ROWS), [EXAMPLE] * 2),
    "eleven rows": ("\n".join(ROWS + ROWS[:2]), ["error"]),
    "dates between packed grids": (("05.01.2024\n" + GRID.replace(" ", "")) * 2, [EXAMPLE] * 2),
    "dashes as blanks and as borders":
        ("\n-----------\n".join("\n".join("|".join(split(row, 3)) for row in band) for band in split(split(EXAMPLE.replace(".", "-"), 9), 3)), [EXAMPLE]),
    "objects without puzzles":
        (json.dumps([{"id": "a", "puzzle": []}, {"id": "b"}, {"id": "c", "meta": {"id": 1}, "puzzle": EXAMPLE}]), ["error", "error", EXAMPLE]),
    "an empty string in a list": (json.dumps([EXAMPLE, "", EXAMPLE]), [EXAMPLE, "error", EXAMPLE]),
    "several puzzle keys": (json.dumps({"question": "Solve this sudoku", "puzzle": EXAMPLE, "board": SOLUTION}), [EXAMPLE]),
    "json by columns": (json.dumps({"puzzle": {"0": EXAMPLE, "1": EXAMPLE}, "solution": {"0": SOLUTION, "1": SOLUTION}}), [EXAMPLE] * 2),
    "the word data in xml": (f'<opensudoku><folder name="My data"><game data="{EXAMPLE}"/></folder></opensudoku>', [EXAMPLE]),
    "deep brackets": ("[" * 100000 + "]" * 100000 + f"\n{EXAMPLE}\n", ["error", EXAMPLE]),
    "deep brackets never closed": ("[" * 100000 + f"\n{EXAMPLE}\n", ["error", EXAMPLE]),
    "labels before the rows": ("".join(f"{n} | {row}\n" for n, row in enumerate(ROWS, 1)), [EXAMPLE]),
    "letters over the columns": ("A B C D E F G H I\n" + GRID, [EXAMPLE]),
    "a numbered list of rows": ("".join(f"{n}. {row}\n" for n, row in enumerate(split(EXAMPLE, 9), 1)), [EXAMPLE]),
    "a variable for each row": ("".join(f"row{n} = [{row.replace(' ', ', ')}]\n" for n, row in enumerate(ROWS)), [EXAMPLE]),
    "a seed that looks like a row": ("Seed: 123456789\n" + GRID, [EXAMPLE]),
    "a question mark among other blanks": ("?" + EXAMPLE[1:], ["error"]),
    "values from 0 with -1 for a blank": (re.sub(r"\d", lambda digit: str(int(digit[0]) - 1), GRID), ["error"]),
    "triples from 0": ("".join(f"{n // 9},{n % 9},{c}\n" for n, c in enumerate(EXAMPLE) if c != "."), [EXAMPLE]),
    "82 lines of one cell": ("9\n" + "\n".join(GRID.split()), ["error"]),
    "a samurai with spaces": ("".join(("5 . . " * boxes + "\n") * 3 for boxes in (6, 6, 7, 3, 7, 6, 6)), ["error"]),
    "a link with the cells in its path": (f"https://example.org/play/{EXAMPLE}", [EXAMPLE]),
    "a solution before its puzzle": (f"{SOLUTION},{EXAMPLE}\n", [EXAMPLE]),
    "joined tables with other columns": (f"id,puzzle\n1,{EXAMPLE}\nsolution,puzzle\n{SOLUTION},{EXAMPLE}\n", [EXAMPLE, "error"]),
    "a line end before a colon": (f'{{"puzzle"\n: "{EXAMPLE}", "other"\n: "{SOLUTION}"}}', [EXAMPLE]),
    "keys that say nothing": (json.dumps({"a": SOLUTION, "b": EXAMPLE}), [EXAMPLE]),
    "a python dict": (f"{{'puzzle': '{EXAMPLE}', 'x': None,}}", [EXAMPLE]),
    "a prompt with two grids": (json.dumps({"question": f"Example: {SOLUTION} and now solve {EXAMPLE}"}), ["error"]),
    "a cut list of objects": (f'{{"puzzles": [\n{{"puzzle": "{EXAMPLE}"}},\n{{"puzzle": "53', [EXAMPLE, "error"]),
    "a cut last json line": (f'{{"puzzle": "{EXAMPLE}"}}\n{{"puzzle": "{EXAMPLE}", "solution":', [EXAMPLE, "error"]),
    "minizinc": (f"x = array2d(1..9, 1..9, [{', '.join(EXAMPLE.replace('.', '_'))}]);", [EXAMPLE]),
    "malformed xml": (f'<opensudoku>\n<name>A & B</name>\n<game data="{EXAMPLE}"/>\n</opensudoku>', ["error", EXAMPLE]),
    "a solution in xml": (f'<?xml version="1.0"?><a><puzzle>{EXAMPLE}</puzzle><solution>{SOLUTION}</solution></a>', [EXAMPLE]),
    "small grids in strings": (json.dumps([str(SMALL_ROWS), "\n".join(" ".join(row) for row in split(SMALL, 4))]), [SMALL] * 2),
    "small grids under any key": (json.dumps({"a": SMALL, "b": "." + SMALL[1:]}), [SMALL, "." + SMALL[1:]]),
    "a small grid in xml": (f"<sudoku><p>{EXAMPLE}</p><p>{' '.join(SMALL)}</p></sudoku>", [EXAMPLE, SMALL]),
    "xml with no declaration": ("<Sudoku>\n" + "".join(f"<row>{row}</row>\n" for row in ROWS) + "</Sudoku>", [EXAMPLE]),
    "a cut puzzle under any key": (json.dumps({"a": EXAMPLE, "b": EXAMPLE[:50], "c": SPREAD[:99]}), [EXAMPLE, "error", "error"]),
    "brackets and quotes in a json string": (json.dumps({"id": '}\\"]\\', "puzzle": EXAMPLE}) + json.dumps({"puzzle": EXAMPLE}), [EXAMPLE] * 2),
    "hashes for blanks": (GRID.replace("0", "#") + EXAMPLE[::-1].replace(".", "#") + "\n", [EXAMPLE, EXAMPLE[::-1]]),
    "comments of hashes and digits": ("#### 1 ####\n#12345678\n# 1 2 3 4 5 6 7 8 9\n" + GRID, [EXAMPLE]),
    "brackets around each cell": ("".join("".join(f"[{c}]" for c in row.split()) + "\n" for row in ROWS).replace("0", " "), [EXAMPLE]),
    "yaml": ("grid:\n" + "".join(f"  - [{row.replace(' ', ', ')}]\n" for row in ROWS), [EXAMPLE]),
    "a matrix as r prints it":
        ("".join(f" [,{n}]" for n in range(1, 10)) + "".join(f"\n [{n},] {row.replace('0', 'NA')}" for n, row in enumerate(ROWS, 1)), [EXAMPLE]),
    "81 numbers with an id": (f'easy,{SPREAD}\n7: {SPREAD}\n7,"{SPREAD}"\n7,{SPREAD}\neasy,{SPREAD},17\n', [EXAMPLE] * 3 + ["error"] * 2),
    "three puzzles on a line": (f"{EXAMPLE},{EXAMPLE[::-1]},{EXAMPLE}\n", [EXAMPLE, EXAMPLE[::-1], EXAMPLE]),
    "an empty 16x16 under its order": ("4\n1\n" + ("-1\t" * 16 + "\n") * 16, ["." * 256]),
    "a failed formula is no comment": (f"puzzle,id\n#N/A,1\n#{EXAMPLE},2\n{EXAMPLE},3\n", ["error", EXAMPLE]),
    "a title over 81 columns":
        ("Report" + "," * 80 + "\n" + "," * 80 + "\n" + ",".join(f"c{n}" for n in range(81)) + "\n" + SPREAD.replace("5", "５"), [EXAMPLE]),
    "a sheet in scientific format": (re.sub(r"\d", r"\g<0>.00E+00", GRID.replace(" ", ",")).replace("9.00", "9"), [EXAMPLE]),
    "names over a sheet's columns": (
        "".join(",".join(f"{name}{n}" for n in range(1, 10)) + "\n" + GRID.replace(" ", ",") for name in ("col", "Column ", "Column")), [EXAMPLE] * 3),
    "81 columns in another order": (",".join(f"r{r}c{c}" for c in range(1, 10) for r in range(1, 10)) + "\n" + SPREAD, ["error", EXAMPLE]),
    "puzzles and answers by turns":
        (f"INSERT INTO t VALUES (1,'{EXAMPLE}','{SOLUTION}'),(2,'{EXAMPLE[::-1]}','{SOLUTION[::-1]}');\n", [EXAMPLE, EXAMPLE[::-1]]),
    "a puzzle with two answers": (f"{EXAMPLE} {SOLUTION} {SOLUTION}\n{EXAMPLE} {SOLUTION} {EXAMPLE}\n", [EXAMPLE] * 3),
    "joined tables with byte-order marks": (f"\ufeffpuzzle,solution\n{EXAMPLE},{SOLUTION}\n\ufeffsolution,puzzle\n{SOLUTION},{EXAMPLE}\n", [EXAMPLE, "error"]),
    "a title with a number over a sheet": ("Puzzle,1,,,,,,,\n" + GRID.replace(" ", ",").replace("0", ""), [EXAMPLE]),
    "digits of other scripts": (GRID.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")) + EXAMPLE.replace("5", "५"), [EXAMPLE] * 2),
    **{f"{blank} for a blank": (GRID + "\n" + GRID.replace("0", blank), [EXAMPLE, "error"]) for blank in ("[]", "[ ]", "()", "{}")},
    "an object for each cell": (json.dumps([EXAMPLE, [[{"value": int(cell)} for cell in row.split()] for row in ROWS]]), [EXAMPLE, "error"]),
    "a title with a comma over lines": (f"Hard ones, set 1\n{EXAMPLE},7.2\n\nMore\n{EXAMPLE},7.1\n", [EXAMPLE] * 2),
    "a title of two names": (f"Sudoku puzzles\n{EXAMPLE} {SOLUTION}\n", [EXAMPLE]),
    "bad first rows": (f"puzzle,level\noops,1\n{EXAMPLE},2\n", ["error", EXAMPLE]),
    "a bad first row under names that say little": (f"name,task,reply\na,oops,{SOLUTION}\nb,{EXAMPLE},{SOLUTION}\n", ["error", EXAMPLE]),
    "ragged rows in a string": (json.dumps({"puzzle": "\n".join([EXAMPLE[:8], EXAMPLE[8:18], *split(EXAMPLE[18:], 9)])}), ["error"]),
    "a row under each key": (json.dumps({f"row{n}": list(map(int, row.split())) for n, row in enumerate(ROWS)}), [EXAMPLE]),
    "steps beside a prompt": (json.dumps({"prompt": f"Solve {EXAMPLE}", "steps": [EXAMPLE, SOLUTION[:9] + EXAMPLE[9:]]}), [EXAMPLE]),
    "an object past the limit":
        (json.dumps({"a": "x " * 400000, "b": "x " * 400000, "puzzle": ROWS}) + "\n" + json.dumps({"puzzle": EXAMPLE}), ["error", EXAMPLE]),
    "two names in xml": (f"<s><easy>{EXAMPLE}</easy><hard>{EXAMPLE[::-1]}</hard></s>", [EXAMPLE, EXAMPLE[::-1]]),
    "names within names": ('{"a": {"puzzle": [' * 20 + "]}}" * 20 + "\n" + '{"puzzle": [1, ' * 31 + "1" + "]}" * 31, ["error"] * 2),
    "an id that is a name": (f"n,id,puzzle\n1,puzzle,\n2,b,{EXAMPLE}\n", ["error", EXAMPLE]),
    "a stray line in json lines": (json.dumps({"puzzle": EXAMPLE}) + "\ngarbage\n", [EXAMPLE, "error"]),
    "json in a field of a bad row": (f'id,puzzle\n"data = [{{a: 1}}]",\n2,{EXAMPLE}\n', ["error", EXAMPLE]),
    "a link with no scheme": (f"www.example.org/play/{EXAMPLE}", [EXAMPLE]),
}


@pytest.mark.parametrize("text, expected", AMBIGUOUS.values(), ids=AMBIGUOUS)
def test_ambiguous_files(text, expected):
    assert readings(text) == expected


@pytest.mark.parametrize("word", ["#REF!", "#DIV/0!", "#N/A", "inf", "seven"])
def test_a_word_among_a_sheets_clues_does_not_make_its_row_a_title(word):
    """The empty rows about the grid would take that row's place, and give another puzzle."""
    for cell in (n for n, c in enumerate(EXAMPLE) if c == "."):
        rows = [[""] * 9] * 2 + rows_of(EXAMPLE, "") + [[""] * 9] * 2
        rows[2 + cell // 9][cell % 9] = word
        [record] = records("check", input="".join(",".join(row) + "\n" for row in rows), status=2)
        assert f"'{word}'" in record["message"] or "edge cannot be told" in record["message"]


@pytest.mark.parametrize("data, said", [
    (b"8BPS\0\1" + bytes(6) + bytes(range(256)), "image/vnd.adobe.photoshop"), (b"PK\3\4" + bytes(99), "packed file"), (bytes(range(256)) * 9, "binary"),
    ("1" * 1296, "largest is 25x25"), ((" ".join(map(str, range(1, 37))) + "\n") * 36, "largest grid is 25x25"),
    ("1 2 3 4 5\n" * 5, "cannot be divided into boxes"), ("", "empty"),
], ids=["png", "broken zip", "binary", "36x36 on a line", "36x36", "5x5", "empty"])
def test_what_is_no_puzzle_is_one_error_that_says_so(data, said):
    [record] = records("solve", input=data, status=2)
    assert said in record["message"]


def test_json_by_columns_is_not_misgraded():
    columns = json.dumps({"id": [1, 2], "puzzle": [EXAMPLE] * 2, "solution": [SOLUTION] * 2})
    assert [(r["id"], r["status"]) for r in records("check", input=columns)] == [("1", "correct"), ("2", "correct")]


def test_a_truncated_or_damaged_gzip_is_never_a_success():
    rng = random.Random(1)
    data = gzip.compress("".join(random_puzzle(rng)[0] + "\n" for _ in range(50)).encode())
    for broken in [data[:n] for n in (2, 11, 500, len(data) - 9, len(data) - 1)] + [data[:-8] + bytes(8), data + b"junk"]:
        done = run("check", "--format", "line", input=broken, status=2)
        assert "gzip" in done.stdout.splitlines()[-3]


def test_max_file_size_counts_after_decompression():
    Path("big").write_text(f"{EXAMPLE}\n" * 100)
    assert readings("", "big", "--max-file-size", "8K") == ["error"]
    assert readings(gzip.compress(Path("big").read_bytes()), "--max-file-size", "1K") == [EXAMPLE] * 12 + ["error"]


def test_a_long_literal_on_one_line_is_streamed():
    grid = [[int(c) for c in row.split()] for row in ROWS]
    assert readings(json.dumps([grid] * 6000)) == [EXAMPLE] * 6000
    assert readings(json.dumps([{"note": "x" * 99999, "puzzle": EXAMPLE}] * 20)) == [EXAMPLE] * 20


@pytest.mark.skipif(SANITIZED, reason="sanitizers need more address space")
@pytest.mark.parametrize("head, filler", [("", "1 "), ("[", "1,"), ('["', "a"), ('id,puzzle\n1,"', "a"), ("", "some words\n"), ("", "\n")],
                         ids=["a line", "a list", "a string", "a field", "prose", "blank lines"])
def test_endless_input_fits_under_a_memory_cap(head, filler):
    data = gzip.compress((head + filler * (10_000_000 // len(filler) * (1 if "\n" in filler else 8))).encode(), 1)
    got = records_of_any_verdict("solve", "--threads", 2, input=data + gzip.compress(f"\n{'1,' * head.startswith('id')}{EXAMPLE}\n".encode()),
                                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (48 << 20, 48 << 20)))
    assert [r["status"] for r in got] == ["error"] * (filler != "\n") + ["unique"]


@pytest.mark.parametrize("after", [1, 2, 30])
@pytest.mark.parametrize("change", [lambda rows: rows[:3] + rows[4:], lambda rows: rows[:4] + rows[3:]], ids=["lost", "doubled"])
def test_an_odd_row_among_gapless_grids_shifts_no_other(change, after):
    damaged = "".join(change(GRID.splitlines(keepends=True)))
    assert readings(GRID + damaged + GRID[::-1].lstrip() + "\n" + GRID * (after - 1)) == [EXAMPLE, "error", EXAMPLE[::-1]] + [EXAMPLE] * (after - 1)


@pytest.mark.parametrize("count", [2, 11])
def test_a_running_index_is_no_column_of_a_10x10(count):
    rows = [",".join(EXAMPLE[i:i + 9].replace(".", "0")) for i in range(0, 81, 9)] * count
    assert readings("".join(f"{number},{row}\n" for number, row in enumerate(rows))) == [EXAMPLE] * count
