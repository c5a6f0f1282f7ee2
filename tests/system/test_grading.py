"""How a model's reply is read and scored."""
import json

import pytest
from product import EXAMPLE, GRID, SOLUTION, SOLVED, as_grid, records

FLAWED = SOLUTION[:2] + "1" + SOLUTION[3:]
BLANKS = EXAMPLE.count(".")
NEARLY = 1 - 1 / BLANKS
HALF = SOLUTION[:40] + EXAMPLE[40:]
HALF_RIGHT = EXAMPLE[:40].count(".") / BLANKS


def marked(grid, mark, between=" ", blank="."):
    """With the cells that were filled in emphasised."""
    cells = [blank if value == "." else value if clue != "." else mark + value + mark for clue, value in zip(EXAMPLE, grid)]
    return "".join(between.join(cells[i:i + 9]) + "\n" for i in range(0, 81, 9))


REPLIES = {
    **{f"cells in {mark}": ("Here it is:\n" + marked(SOLUTION, mark), 1) for mark in ("*", "**", "***", "_", "__")},
    "bold in packed rows": (marked(SOLUTION, "**", between=""), 1),
    "bold in a table": ("|---" * 9 + "|\n" + "".join(f"| {row} |\n" for row in marked(SOLUTION, "**", " | ").splitlines()), 1),
    "bold rows": ("".join(f"**{row}**\n" for row in SOLVED.splitlines()), 1),
    "bold lists": ("So:\n" + "".join(f"**[{row.replace(' ', ', ')}]**\n" for row in SOLVED.splitlines()), 1),
    "bullets": ("".join(f"* {row}\n" for row in SOLVED.splitlines()), 1),
    "bold after a plain draft": (f"Draft:\n{SOLVED}Final:\n" + marked(FLAWED, "**"), NEARLY),
    "bold beside blanks": (marked(HALF, "**", blank="_"), HALF_RIGHT),
    "stars as blanks": (HALF.replace(".", "*"), HALF_RIGHT),
    "underscores as blanks in prose": ("So far: " + HALF.replace(".", "_") + " and no more", HALF_RIGHT),
    "the puzzle again": (f"{SOLVED}It keeps the clues:\n{GRID}", 1),
    "the puzzle again after an empty line": (f"{SOLVED}\n{GRID}", 1),
    "the puzzle again on a line": (f"{SOLUTION}\n{EXAMPLE}", 1),
    "the later of two with blanks": (f"{GRID}So far:\n{as_grid(HALF)}", HALF_RIGHT),
    "only in the thinking": (f"<think>\n{SOLVED}</think>\nI give up.", 0),
    "thinking cut short": (f"<THINKING>\n{SOLVED}", 0),
    "thinking begun by the prompt": (f"{SOLVED}</think>\nI give up.", 0),
    "thinking afterwards": (f"{FLAWED}<think>{SOLUTION}</think>", NEARLY),
    "an answer in the thinking": (f"<think><answer>{SOLUTION}</answer></think>{FLAWED}", NEARLY),
    "thinking in the answer": (f"<answer>{FLAWED}<think>or {SOLUTION}</think></answer>", NEARLY),
    "a grid after the answer": (f"<answer>\n{as_grid(FLAWED)}</answer>\nOr perhaps\n{SOLVED}", NEARLY),
    "the last answer": (f'<answer>{FLAWED}</answer> No: <Answer final="yes">{SOLUTION}</Answer>', 1),
    "an empty answer": (f"{SOLVED}<answer></answer>", 0),
    "an answer cut short": (f"{FLAWED} <answer>{SOLUTION}", 1),
    "other tags": (f"As 1 < 2, <grid>{SOLUTION}</grid>", 1),
    "a changed clue": ("1" + SOLUTION[1:], BLANKS / (BLANKS + 1)),
    "a clue left out": ("." + FLAWED[1:], (BLANKS - 1) / (BLANKS + 1)),
}


@pytest.mark.parametrize("reply, accuracy", REPLIES.values(), ids=REPLIES)
def test_a_reply_is_read_as_a_person_would(reply, accuracy):
    [got] = records("check", input=json.dumps({"puzzle": EXAMPLE, "prediction": reply}), status=int(accuracy != 1))
    assert (got["status"], got["accuracy"]) == ("correct" if accuracy == 1 else "wrong", round(accuracy, 4))


def chat_completion(text):
    return {"choices": [{"index": 0, "message": {"role": "assistant", "content": text, "reasoning_content": SOLVED}}]}


PROMPT = f"Solve this:\n{GRID}"
WRAPPINGS = {
    "a batch's response": lambda text: {"puzzle": EXAMPLE, "response": {"status_code": 200, "body": chat_completion(text)}},
    "an output with its target": lambda text: {"puzzle": EXAMPLE, "output": {"prediction": text, "target": SOLUTION}},
    "an object of the model's own": lambda text: {"puzzle": EXAMPLE, "response": {"sure": True, "final": text}},
    "parts": lambda text: {"messages": [
        {"role": "user", "content": [{"type": "text", "text": PROMPT}]},
        {"role": "assistant", "content": [{"type": "text", "text": text}, {"type": "thinking", "thinking": SOLVED}]}]},
    "a prompt and a completion": lambda text: {
        "prompt": [{"role": "user", "content": PROMPT}], "completion": [{"role": "assistant", "content": text}],
        "solution": SOLUTION},
    "from and value": lambda text: {"conversations": [{"from": "human", "value": PROMPT}, {"from": "gpt", "value": text}]},
    "a log with reductions": lambda text: {
        "samples": [{"id": 1, "input": PROMPT, "target": SOLUTION, "output": chat_completion(text)}],
        "reductions": [{"samples": [{"value": 1, "explanation": text, "sample_id": 1}]}]},
}


@pytest.mark.parametrize("wrap", WRAPPINGS.values(), ids=WRAPPINGS)
@pytest.mark.parametrize("grid, verdict", [(SOLUTION, "correct"), (FLAWED, "wrong")])
def test_only_what_the_model_says_is_graded(wrap, grid, verdict):
    got = records("check", input=json.dumps(wrap(f"Here:\n\n{as_grid(grid)}\nDone.")), status=int(verdict == "wrong"))
    assert [record["status"] for record in got] == [verdict]


def test_thinking_as_an_element_is_not_read():
    text = f"<set><item><puzzle>{EXAMPLE}</puzzle><response><think>{SOLUTION}</think>No idea</response></item></set>"
    assert [record["status"] for record in records("check", input=text, status=1)] == ["wrong"]


def test_columns_by_named_rows_are_graded():
    columns = {"puzzle": (EXAMPLE, GRID), "solution": (SOLUTION, SOLUTION), "mine": (FLAWED, SOLUTION)}
    text = json.dumps({name: dict(zip(("first", "second"), values)) for name, values in columns.items()})
    got = records("check", "--answer-column", "mine", input=text, status=1)
    assert [record["status"] for record in got] == ["wrong", "correct"]


IN_DOUBT = {
    "a model that gives no grid": json.dumps({"doc": {"puzzle": EXAMPLE}, "target": SOLUTION, "filtered_resps": ["[invalid]"]}),
    "the data set's own answer": json.dumps({"doc": {"question": EXAMPLE, "answer": SOLUTION}, "target": SOLUTION, "resps": [["No"]]}),
    "a deeper response": json.dumps({"puzzle": EXAMPLE, "answer": SOLUTION, "result": {"response": FLAWED}}),
    "a grid in a list": json.dumps({"puzzle": EXAMPLE, "solution": SOLUTION, "tries": [{"text": "So:\n" + as_grid(FLAWED)}]}),
    "several predictions": json.dumps({"puzzle": EXAMPLE, "predictions": [FLAWED, SOLUTION]}),
    "a name of two words": f"puzzle,solution,Model Response\n{EXAMPLE},{SOLUTION},no idea\n",
    "no header": f"{EXAMPLE},{SOLUTION},{FLAWED}\n",
}


@pytest.mark.parametrize("text", IN_DOUBT.values(), ids=IN_DOUBT)
def test_an_answer_in_doubt_is_not_graded(text):
    [got] = records("check", input=text, status=2)
    assert got["status"] == "error" and ("answer_column" in got["message"] or "header" in got["message"])


def test_a_count_is_no_reply():
    [got] = records("check", input=f"puzzle,solution,generation\n{EXAMPLE},{SOLUTION},3\n")
    assert got["status"] == "correct"


def test_a_shuffle_does_not_pick_one_of_several_answers():
    [got] = records("shuffle", input=json.dumps({"puzzle": EXAMPLE, "predictions": [FLAWED, SOLUTION]}))
    assert got["predictions"] == [FLAWED, SOLUTION]


def test_a_list_of_solutions_is_a_reference():
    [got] = records("check", input=json.dumps({"puzzle": EXAMPLE, "solutions": [SOLUTION, SOLUTION]}))
    assert got["status"] == "correct"
