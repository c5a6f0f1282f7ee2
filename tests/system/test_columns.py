"""Choosing and keeping columns, grading answers, and giving up on a file."""
import csv
import io
import json
from pathlib import Path

import pytest
from product import EXAMPLE, GRID, SOLUTION, records, run

FLAWED = SOLUTION[:2] + "1" + SOLUTION[3:]
BLANKS = EXAMPLE.count(".")
SOLVED_ROWS = [" ".join(SOLUTION[i:i + 9]) for i in range(0, 81, 9)]


def as_csv(rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def as_jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


both_syntaxes = pytest.mark.parametrize("written", [as_csv, as_jsonl], ids=["csv", "jsonl"])


@both_syntaxes
def test_a_prediction_beats_the_solution_and_the_user_is_told(written):
    data = written([{"puzzle": EXAMPLE, "solution": SOLUTION, "prediction": answer} for answer in (FLAWED, SOLUTION)])
    done = run("check", "--format", "line", input=data, status=1)
    assert done.stderr.count("grading 'prediction'") == 1
    assert f"1 correct, 1 wrong; mean accuracy {1 - 0.5 / BLANKS:.4f}" in done.stdout
    assert "grading" not in run("solve", input=data).stderr
    assert [r["status"] for r in records("check", "--answer-column", "Solution", input=data)] == ["correct"] * 2


@both_syntaxes
def test_named_columns(written):
    data = written([{"puzzle": "not this", "key": "k", "task": EXAMPLE, "reply": SOLUTION}])
    [got] = records("check", "--puzzle-column", "task", "--answer-column", "reply", "--id-column", "key", input=data)
    assert (got["id"], got["puzzle"], got["status"]) == ("k", EXAMPLE, "correct")


@both_syntaxes
@pytest.mark.parametrize("flag", ["--puzzle-column", "--answer-column", "--id-column"])
def test_a_missing_column_lists_the_others(written, flag):
    [got] = records("check", flag, "nope", input=written([{"level": "easy", "puzzle": EXAMPLE}]), status=2)
    assert "'nope'" in got["message"] and got["message"].endswith("level, puzzle")


def test_a_file_without_columns_lacks_any_that_is_named():
    [got] = records("check", "--answer-column", "reply", input=f"{EXAMPLE}\n" * 3, status=2)
    assert "no named columns" in got["message"]


@both_syntaxes
def test_kept_columns_stay_text_and_come_last(written):
    data = written([{"status": "new", "input_status": "007", "puzzle": puzzle, "note": '=1+1,"é"\nb'} for puzzle in (EXAMPLE, "short")])
    kept = {"input_status": "new", "input_input_status": "007", "input_puzzle": EXAMPLE, "note": '=1+1,"é"\nb'}
    good, bad = records("solve", "--keep-columns", "all", input=data, status=2)
    assert list(good.items())[-4:] == list(kept.items()) and bad["input_puzzle"] == "short"
    table = list(csv.reader(io.StringIO(run("solve", "--keep-columns", "note, status", "--format", "csv", input=data, status=2).stdout)))
    assert [row[-2:] for row in table[:2]] == [["note", "input_status"], ["'" + kept["note"], "new"]]


def test_kept_json_values_keep_their_types():
    [got] = records("solve", "--keep-columns", "n,tags,none,absent", input=as_jsonl([{"puzzle": EXAMPLE, "n": 1.5, "tags": ["a", {"b": True}], "none": None}]))
    assert [got[key] for key in ("n", "tags", "none", "absent")] == [1.5, ["a", {"b": True}], None, None]


@pytest.mark.parametrize("words, count", [(["dedupe"], 1), (["shuffle", "--copies", 3], 6), (["minimize"], 2)], ids=["dedupe", "shuffle", "minimize"])
def test_kept_columns_survive_tasks_that_copy_records(words, count):
    got = records(*words, "--keep-columns", "split", input=as_csv([{"puzzle": EXAMPLE, "split": "train"}] * 2))
    assert [r["split"] for r in got] == ["train"] * count


def test_kept_columns_of_several_files_are_matched_by_name():
    Path("a").write_text(as_csv([{"puzzle": EXAMPLE, "x": "1", "y": "2"}]))
    Path("b").write_text(as_csv([{"y": "4", "puzzle": EXAMPLE}]))
    table = csv.DictReader(io.StringIO(run("solve", "a", "b", "--keep-columns", "all", "--format", "csv").stdout))
    assert [(row["x"], row["y"]) for row in table] == [("1", "2"), ("", "4")]


REPLIES = {
    "a sentence": (f"The 9x9 answer is {SOLUTION}.", 1),
    "tags": (f"<think>row 1 has 5 3 4</think><answer>{SOLUTION}</answer>", 1),
    "a fence after the puzzle": (f"Given:\n{GRID}\nSolved:\n```text\n" + "\n".join(SOLVED_ROWS) + "\n```\nDone in 3 steps.", 1),
    "labelled rows": ("\n".join(f"Row {n}: {row}" for n, row in enumerate(SOLVED_ROWS, 1)), 1),
    "a markdown table": ("Here:\n| " + " | ".join("123456789") + " |\n" + "|---" * 9 + "|\n"
                         + "".join(f"| {row.replace(' ', ' | ')} |\n" for row in SOLVED_ROWS), 1),
    "bold": (f"It is **{SOLUTION}**", 1),
    "json in prose": ("Result: " + json.dumps({"grid": [list(map(int, row.split())) for row in SOLVED_ROWS]}), 1),
    "indented json": ("Result:\n" + json.dumps([list(map(int, row.split())) for row in SOLVED_ROWS], indent=2), 1),
    "words of one letter beside it": (f"Here is a {' '.join(SOLUTION)} I think", 1),
    "any punctuation": (f"答案：${SOLUTION}$。", 1),
    "italics before a colon": (f"So _{SOLUTION}_: done", 1),
    "latex": ("\\begin{array}{ccc}\n" + "".join(row.replace(" ", " & ") + " \\\\\n\\hline\n" for row in SOLVED_ROWS), 1),
    "escaped line ends": ("Answer: " + "\\n".join(SOLVED_ROWS), 1),
    "a row quoted under it": ("\n".join(SOLVED_ROWS) + f"\nCheck row 1: {SOLVED_ROWS[0]}", 1),
    "ten rows": ("Here:\n" + "\n".join(SOLVED_ROWS + SOLVED_ROWS[:1]), 0),
    "the last of two": (f"First {SOLUTION}, no wait: {FLAWED}", 1 - 1 / BLANKS),
    "half done": (SOLUTION[:40] + EXAMPLE[40:], EXAMPLE[:40].count(".") / BLANKS),
    "eight rows": ("Here:\n" + "\n".join(SOLVED_ROWS[:8]), 0),
    "no grid": ("I cannot solve it", 0),
}


@pytest.mark.parametrize("reply, accuracy", REPLIES.values(), ids=REPLIES)
def test_accuracy_of_answers_in_prose(reply, accuracy):
    [got] = records("check", input=as_jsonl([{"puzzle": EXAMPLE, "answer": reply}]), status=int(accuracy != 1))
    assert got["accuracy"] == round(accuracy, 4)


def test_accuracy_without_a_unique_solution_counts_cells_that_clash_with_none():
    got = records("check", input=as_jsonl([{"puzzle": "." * 81, "answer": FLAWED}, {"puzzle": EXAMPLE}]), status=1)
    assert [r["accuracy"] for r in got] == [round(77 / 81, 4), None]


def test_max_errors_ends_one_file_and_not_the_next():
    Path("bad").write_text("id,puzzle\n" + f"1\n1\n2,{EXAMPLE}\n" + "1\n" * 100000 + f"3,{EXAMPLE}\n")
    Path("good").write_text(EXAMPLE)
    got = records("solve", "bad", "good", "--max-errors", 3, status=2)
    assert [r["status"] for r in got] == ["error"] * 2 + ["unique"] + ["error"] * 4 + ["unique"] and "max_errors" in got[6]["message"]
    shards = [records("solve", "bad", "--max-errors", 3, "--shard", f"{n}/2", status=2) for n in (1, 2)]
    assert [[r["index"] for r in shard] for shard in shards] == [[1, 2, 3, 4], [5, 6, 7]]


def test_unbalanced_quotes_spoil_only_their_rows():
    got = records("solve", "--max-errors", "none", input="id,puzzle\n" + 'a","\n' * 30000 + f"b,{EXAMPLE}\n", status=2)
    assert len(got) == 30001 and got[-1]["id"] == "b"


@pytest.mark.parametrize("data", [
    f"puzzle solution prediction\n{EXAMPLE} {SOLUTION} {FLAWED}\n",
    as_csv([{"prompt": f"Solve:\n{GRID}", "completion": f"It is {FLAWED}"}]),
    as_csv([{"n": 1, "input": " ".join(EXAMPLE), "output": " ".join(FLAWED)}]),
    as_jsonl([{"input": EXAMPLE, "output": FLAWED}]),
    as_jsonl([{"solution": SOLUTION, "messages": [{"role": "user", "content": f"Solve:\n{GRID}"}, {"role": "assistant", "content": FLAWED}]}]),
], ids=["spaces in the header", "a prompt", "numbers", "input and output", "a chat"])
def test_a_wrong_answer_is_graded_under_any_name(data):
    [got] = records("check", input=data, status=1)
    assert (got["puzzle"], got["status"], got["accuracy"]) == (EXAMPLE, "wrong", round(1 - 1 / BLANKS, 4))


@pytest.mark.parametrize("header", ["id,puzzle", "id,puzzle,,"])
def test_what_lies_beyond_the_named_columns_is_kept(header):
    got = records("solve", input=f"{header}\na,{EXAMPLE}\nb,{EXAMPLE},hard,Monday\n")
    assert [(r["status"], r.get("extra_fields")) for r in got] == [("unique", None), ("unique", "hard,Monday")]


def test_a_reply_that_lacks_its_quotes_is_not_graded():
    got = records("check", input=f"puzzle,response\n{EXAMPLE},{SOLUTION},\n{EXAMPLE},{SOLUTION}, or rather {FLAWED}\n", status=2)
    assert [r["status"] for r in got] == ["correct", "error"] and "holds ',' in quotes" in got[1]["message"]


def test_a_note_in_a_column_without_a_name_does_not_stop_the_grading():
    assert [r["status"] for r in records("check", input=f"puzzle,response,\n{EXAMPLE},{SOLUTION},quick\n")] == ["correct"]


def test_one_word_over_rows_of_two_puzzles_is_a_title():
    other = EXAMPLE[::-1]
    assert [r["puzzle"] for r in records("solve", input=f"puzzle\n{EXAMPLE},{other}\n")] == [EXAMPLE, other]


@pytest.mark.parametrize("cell", ["", "123"])
def test_a_bad_first_row_under_unknown_names_is_an_error(cell):
    got = records("solve", input=f"name,cells\nMonday,{cell}\nTuesday,{EXAMPLE}\n", status=2)
    assert [(r["id"], r["status"]) for r in got] == [("Monday", "error"), ("Tuesday", "unique")]
