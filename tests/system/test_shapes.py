"""A data set reads alike at any size and in every container, and the right column of it is graded."""
import csv
import io
import json
import random
from pathlib import Path

import pytest
from product import EXAMPLE, GRID, SANITIZED, SOLUTION, as_grid, random_puzzle, records, records_of_any_verdict, run, solves
from spreadsheets import xlsx

FLAWED = SOLUTION[:2] + "1" + SOLUTION[3:]
OTHER = EXAMPLE[::-1]
PAIRS = [random_puzzle(random.Random(seed), 9, 0.5) for seed in range(7)]


def data_set(count):
    """Every third prediction is the puzzle itself, and so wrong."""
    rows = ((n, *PAIRS[n % len(PAIRS)]) for n in range(count))
    return [{"id": f"p{n}", "puzzle": puzzle, "solution": solution, "prediction": solution if n % 3 else puzzle, "split": f"é{n % 5}"}
            for n, puzzle, solution in rows]


def table(rows, delimiter=","):
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0], delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def nested(puzzle):
    return [[int(cell) for cell in puzzle.replace(".", "0")[i:i + 9]] for i in range(0, 81, 9)]


def columns(rows):
    return {name: [row[name] for row in rows] for name in rows[0]}


CONTAINERS = {
    "csv": table,
    "tsv under a title": lambda rows: "Results, May\n\n" + table(rows, "\t"),
    "json lines": lines,
    "a list": json.dumps,
    "an indented list": lambda rows: json.dumps(rows, indent=1),
    "python": lambda rows: "# A data set\ndata = " + repr(rows),
    "a list deep in an object": lambda rows: json.dumps({"name": "a", "data": {"count": 3, "rows": rows}, "tags": ["x"]}),
    "a list on each line": lambda rows: lines([{"rows": rows[:1]}, {"rows": rows[1:]}]),
    "by columns": lambda rows: json.dumps(columns(rows)),
    "by columns of drawings": lambda rows: json.dumps(columns([{**row, "puzzle": as_grid(row["puzzle"])} for row in rows])),
    "by columns of lists": lambda rows: json.dumps(columns([{**row, "puzzle": nested(row["puzzle"])} for row in rows])),
    "pandas columns": lambda rows: json.dumps({name: dict(enumerate(values)) for name, values in columns(rows).items()}),
    "pandas index": lambda rows: json.dumps(dict(enumerate(rows))),
    "pandas index of names": lambda rows: json.dumps({row["id"]: row for row in rows}),
    "pandas split": lambda rows: json.dumps({"columns": list(rows[0]), "index": list(range(len(rows))), "data": [list(r.values()) for r in rows]}),
    "pandas table": lambda rows: json.dumps({"schema": {"fields": [{"name": name} for name in rows[0]], "primaryKey": ["id"]}, "data": rows}),
    "xml attributes": lambda rows: "<set>" + "".join("<item " + " ".join(f'{k}="{v}"' for k, v in row.items()) + "/>" for row in rows) + "</set>",
    "xml elements": lambda rows: "<set>\n" + "".join("<item>" + "".join(f"<{k}>{v}</{k}>\n" for k, v in row.items()) + "</item>" for row in rows) + "</set>",
}
SIZES = [3, 16, 81, 3000 if SANITIZED else 30000]


@pytest.mark.parametrize("written", CONTAINERS.values(), ids=CONTAINERS)
def test_a_data_set_is_graded_alike(written):
    for count in [2, *SIZES]:
        rows = data_set(count)
        got = records("check", input=written(rows), status=1)
        assert [(r["id"], r["puzzle"], r["status"], r["input_solution"], r["split"]) for r in got] == \
            [(row["id"], row["puzzle"], "correct" if n % 3 else "wrong", row["solution"], row["split"]) for n, row in enumerate(rows)], count


BARE = {
    "strings": json.dumps,
    "grids": lambda puzzles: json.dumps(list(map(nested, puzzles))),
    "flat lists": lambda puzzles: json.dumps([sum(nested(p), []) for p in puzzles]),
    "a grid on each line": lambda puzzles: lines(map(nested, puzzles)),
    "pairs": lambda puzzles: json.dumps([[p, dict(PAIRS)[p]] for p in puzzles]),
    "pandas values": lambda puzzles: json.dumps([[n, p, "easy"] for n, p in enumerate(puzzles)]),
    "beside targets": lambda puzzles: json.dumps({"targets": [dict(PAIRS)[p] for p in puzzles], "puzzles": puzzles, "label": [1] * len(puzzles)}),
    "under names that say nothing": lambda puzzles: json.dumps({"x": puzzles, "y": [dict(PAIRS)[p] for p in puzzles]}),
    "two lists": lambda puzzles: json.dumps({"easy": puzzles[:len(puzzles) // 2], "hard": puzzles[len(puzzles) // 2:]}),
    "a map": lambda puzzles: json.dumps({f"day {n}": p for n, p in enumerate(puzzles)}),
    "a map of lists": lambda puzzles: json.dumps({"puzzles": {f"day {n}": [p] for n, p in enumerate(puzzles)}}),
    "xml": lambda puzzles: "<set><name>a</name>" + "".join(f"<p>{p}</p>" for p in puzzles) + "</set>",
    "xml rows": lambda puzzles: "<set>" + "".join("<g>" + "".join(f"<r>{r}</r>" for r in as_grid(p).splitlines()) + "</g>" for p in puzzles) + "</set>",
}


@pytest.mark.parametrize("written", BARE.values(), ids=BARE)
def test_a_list_of_puzzles_reads_alike(written):
    for count in [2, 9, *SIZES]:
        puzzles = [row["puzzle"] for row in data_set(count)]
        assert [r["puzzle"] for r in records("solve", input=written(puzzles))] == puzzles, count


def statuses(data, *words):
    return [r["status"] for r in records_of_any_verdict("check", *words, input=data)]


@pytest.mark.parametrize("written", [table, lines, CONTAINERS["by columns"], CONTAINERS["xml elements"]], ids=["csv", "jsonl", "columns", "xml"])
def test_the_reference_is_not_graded_beside_another_full_grid(written):
    rows = [{"puzzle": EXAMPLE, "solution": SOLUTION, "said": said} for said in ["I give up"] * 50 + [FLAWED]]
    got = records("check", input=written(rows), status=2)
    assert len(got) == 51 and all("'said'" in r["message"] and "answer_column" in r["message"] for r in got)
    assert statuses(written(rows), "--answer-column", "said") == ["wrong"] * 51
    late = [rows[0]] * 200 + rows[-1:]
    assert statuses(written(late))[-1] == "error"


def test_a_record_that_lacks_the_answer_is_wrong_wherever_it_stands():
    answered, silent = {"puzzle": EXAMPLE, "solution": SOLUTION, "response": SOLUTION}, {"puzzle": EXAMPLE, "solution": SOLUTION}
    assert statuses(lines([silent, silent, answered, silent])) == ["wrong", "wrong", "correct", "wrong"]


@pytest.mark.parametrize("data, said", [
    (table([{"puzzle": EXAMPLE, "solution": SOLUTION}] * 2), "grading 'solution'"),
    (lines([{"doc": {"puzzle": EXAMPLE}, "result": {"reply": [SOLUTION]}}] * 2), "grading 'result.reply'"),
    (f"{EXAMPLE} {SOLUTION}\n", "grading the grid beside each puzzle"),
    (GRID, "found no answers"),
], ids=range(4))
def test_check_says_once_what_it_grades(data, said):
    assert run("check", input=data).stderr.count(said) == 1


def test_a_name_may_be_a_path():
    data = lines([{"doc": {"task": EXAMPLE, "gold": SOLUTION}, "task": OTHER, "choices": [{"text": SOLUTION}, {"text": FLAWED}], "a.b": 7}])
    [got] = records("check", "--puzzle-column", "doc.task", "--answer-column", "choices.1.text", "--id-column", "a.b", input=data, status=1)
    assert (got["puzzle"], got["status"], got["id"]) == (EXAMPLE, "wrong", "7")
    assert records("dedupe", "--puzzle-column", "doc.task", "--solution-column", "gold", input=data)[0]["solution"] == SOLUTION


def test_a_prediction_is_not_carried_on_as_the_solution():
    [got] = records("dedupe", input=table([{"puzzle": EXAMPLE, "prediction": FLAWED}]))
    assert (got["solution"], got["prediction"]) == (None, FLAWED)


def test_our_fields_give_way_when_a_result_is_read_again():
    first = run("solve", input=table([{"puzzle": EXAMPLE, "status": "new", "split": "a"}])).stdout
    assert run("solve", input=first).stdout.splitlines()[0] == first.splitlines()[0]


def test_a_line_of_json_lines_is_one_record():
    assert [r["puzzle"] for r in records("solve", input=lines([{"task": EXAMPLE, "example": OTHER}] * 2))] == [EXAMPLE] * 2


def test_columns_of_unlike_length_are_an_error():
    assert statuses(json.dumps({"puzzles": [EXAMPLE] * 3, "solutions": [SOLUTION] * 2})) == ["valid"] * 3 + ["error"]
    assert "correct" not in statuses(json.dumps({"puzzle": {"0": EXAMPLE, "1": EXAMPLE}, "solution": {"0": SOLUTION, "2": SOLUTION}}))


@pytest.mark.skipif(SANITIZED, reason="it is large")
def test_past_the_limit_puzzles_alone_still_read_and_answers_are_an_error():
    padded = [EXAMPLE + " " * 100000] * 700
    assert statuses(json.dumps({"puzzles": padded})) == ["valid"] * 700
    got = records("check", input=json.dumps({"puzzles": padded, "solutions": [SOLUTION] * 700}), status=2)
    assert "64 MiB" in got[-1]["message"]


JSON_LINE, XML_LINE = json.dumps({"puzzle": EXAMPLE}) + "\n", f'<game data="{EXAMPLE}"/>\n'


@pytest.mark.parametrize("first, stranger, last", [
    (f"{EXAMPLE}\n", JSON_LINE, f"{EXAMPLE}\n"), (GRID, f'<?xml version="1.0"?>\n{XML_LINE}', GRID), (JSON_LINE, f"{EXAMPLE}\n", JSON_LINE),
    (JSON_LINE, XML_LINE, JSON_LINE), (XML_LINE, JSON_LINE, XML_LINE), (f"id,puzzle\n1,{EXAMPLE}\n", JSON_LINE, f"2,{EXAMPLE}\n"),
], ids=range(6))
def test_a_file_has_one_syntax(first, stranger, last):
    got = records("solve", input=first + stranger + last, status=2)
    assert [r["status"] for r in got] == ["unique", "error", "unique"] and "one syntax" in got[1]["message"]


def test_a_setting_names_the_syntax():
    data = f"first,second\n{EXAMPLE},{OTHER}\n"
    assert len(records("solve", input=data)) == 2
    assert [r["puzzle"] for r in records("solve", "--syntax", "table", input=data)] == [EXAMPLE]
    assert statuses(JSON_LINE, "--syntax", "text") == statuses(GRID, "--syntax", "json") == ["error"]
    assert statuses(f"<puzzle>{EXAMPLE}</puzzle>", "--syntax", "xml") == ["valid"]


@pytest.mark.parametrize("data, start", [(JSON_LINE, "{"), (json.dumps([EXAMPLE] * 2), SOLUTION), (table([{"puzzle": EXAMPLE}]), "index,")], ids=range(3))
def test_the_result_has_the_form_of_the_input(data, start):
    assert run("solve", input=data).stdout.startswith(start)


def test_unusual_boxes_read_back():
    made = run("generate", "--box", "3x2", "--count", 5, "--seed", 1).stdout
    got = records("solve", input=made)
    assert len(got) == 5 and all(r["status"] == "unique" and solves(r["puzzle"], r["solution"], (3, 2)) for r in got)
    assert statuses(run("solve", input=made).stdout) == ["complete"] * 5
    assert [r["status"] for r in records("solve", input=json.dumps(made.splitlines()))] == ["unique"] * 5
    assert statuses(f"{EXAMPLE} box 3x2\n") == ["error"]


def test_a_second_grid_on_a_line_is_a_puzzle_unless_it_keeps_the_clues():
    assert statuses(f"{EXAMPLE} {OTHER}\n{EXAMPLE} {SOLUTION[:40] + EXAMPLE[40:]}\n") == ["valid", "valid", "wrong"]


def test_a_long_token_of_xml_holds_nothing_back():
    Path("a").write_text(f'<set note="{"x" * 900000}">{XML_LINE}</set>\n<set note="{"x" * 1100000}"/>\n<set>{XML_LINE}</set>')
    assert [(r["line"], r["status"]) for r in records("solve", "a", status=2)] == [(1, "unique"), (3, "error"), (4, "unique")]


def test_a_workbooks_table_may_start_with_a_bad_row():
    book = xlsx({"a": [["name", "puzzle", "note"], ["bad", "12", "x"], ["good", EXAMPLE, "y", "beyond the header"]]})
    assert [(r["name"], r["status"]) for r in records("solve", input=book, status=2)] == [("bad", "error"), ("good", "unique")]
