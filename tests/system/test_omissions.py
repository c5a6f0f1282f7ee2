"""A puzzle whose rules were left out gets no verdict that might not hold."""
import json
import re

import pytest
from product import CLASHING, EXAMPLE, HAS_847, SOLUTION, records, run, solves

LINE = {"line": [{"lines": [["R1C1", "R1C2"]]}]}
RENBAN = {"renban": [{"lines": [["R1C2", "R1C3"]]}]}
PROSE = {"ruleset": "Mind the line."}


def fpuzzles(puzzle, **more):
    cells = [{} if cell == "." else {"value": int(cell), "given": True} for cell in puzzle]
    return json.dumps({"size": 9, "grid": [cells[i:i + 9] for i in range(0, 81, 9)], **more}) + "\n"


def columns(puzzle, **more):
    return json.dumps({"puzzle": puzzle, **more}) + "\n"


def table(puzzle, **more):
    return f"puzzle,{','.join(more)}\n{puzzle}," + ",".join(f'"{value}"' for value in more.values()) + "\n"


@pytest.mark.parametrize("text, message", [
    (fpuzzles(EXAMPLE, **LINE), "drawings in 'line'; the other rules give unique"),
    (fpuzzles(HAS_847, **PROSE), "prose in 'ruleset'; the other rules give multiple"),
    (fpuzzles(CLASHING, **LINE, **PROSE), "drawings in 'line', prose in 'ruleset'; the other rules give invalid: 5 appears"),
    (fpuzzles(EXAMPLE, line=[{"fromConstraint": "Whispers"}], **RENBAN), "drawings in 'line'"),
    (fpuzzles(EXAMPLE, line=[{"isNewConstraint": True}]), "drawings in 'line'"),
    (table(EXAMPLE, rules="", cages="r1c1 r1c2 = 9"), "what 'cages' says"),
    (table(EXAMPLE, variant="Killer"), "Killer in 'variant'"),
    (columns(EXAMPLE, variant="classic", diagonal=True, layout="abc"), "what 'diagonal' says, what 'layout' says"),
    (columns(EXAMPLE, rules=[{"sum": 8, "cells": [0, 1]}]), "what 'rules' says"),
], ids=range(9))
def test_it_is_partial_and_says_what_the_other_rules_give(text, message):
    [got] = records("solve", input=text, status=1)
    assert got["status"] == "partial" and got["message"].startswith("not applied: " + message)
    assert "invalid" in message or solves(got["puzzle"], got["solution"])


@pytest.mark.parametrize("text, message", [
    (fpuzzles(EXAMPLE, **PROSE), "not applied: prose in 'ruleset'"),
    (table(EXAMPLE, rules="Normal rules apply."), "not applied: prose in 'rules'"),
    (fpuzzles(EXAMPLE, successMessage="Well done", cage=[{"value": "solution: 1234"}]), None),
    (fpuzzles(EXAMPLE, line=[{"fromConstraint": "Renban"}], **RENBAN), None),
    (table(EXAMPLE, rules="Classic"), None),
    (columns(EXAMPLE, cages=[], diagonal=False, variant=None), None),
], ids=range(6))
def test_what_is_harmless_leaves_it_unique(text, message):
    assert [(r["status"], r["message"]) for r in records("solve", input=text)] == [("unique", message)]


@pytest.mark.parametrize("text", [table(EXAMPLE, variant="diagonal, anti-king"), columns(EXAMPLE, rules=["diagonal", "anti-king"]),
                                  fpuzzles(EXAMPLE, ruleset="diagonal,anti-king")], ids=range(3))
def test_our_own_names_of_rules_are_applied(text):
    [got], [want] = records("solve", input=text, status=1), records("solve", "--rules", "diagonal,anti-king", input=EXAMPLE, status=1)
    assert (got["status"], got["source"]) == (want["status"], want["source"])


@pytest.mark.parametrize("words", [["solve", "--format", "csv"], ["rate", "--format", "jsonl"], ["check", "--format", "json"],
                                   ["dedupe", "--format", "line"], ["shuffle", "--format", "grid"]], ids=lambda words: words[0])
@pytest.mark.parametrize("text", [fpuzzles(EXAMPLE, **LINE), table(HAS_847, rules="Mind the line.")], ids=["drawing", "prose"])
def test_a_result_that_is_read_again_is_still_partial(words, text):
    first, again = (records("solve", input=given, status=1)[0] for given in (text, run(*words, input=text, status=1).stdout))
    assert (again["status"], again["message"]) == ("partial", first["message"])


def test_a_result_with_one_diagonal_does_not_gain_the_other():
    text = run("solve", "--format", "csv", input=fpuzzles("." * 81, **{"diagonal+": True})).stdout
    assert "diagonal-" not in records("solve", input=text)[0]["source"]


@pytest.mark.parametrize("words, shown", [
    (["count"], " unique 1 {}\n"), (["rate"], r" unique \d.* {}\n"), (["hint"], r" unique \w.*r\dc\d.* {}\n"),
    (["minimize"], "^# {}\n[.1-9]+\n$"), (["canon"], "^# {}\n[.1-9]+\n$"), (["minimize", "--format", "grid"], "^# {}\n[0-9]"),
    (["hint", "--format", "jsonl"], r'"message":"\w.*r\dc\d.* {}"'), (["hint", "--format", "grid"], "Hint: .* {}\n"),
    (["compare"], "\nauto .* s\n# {}\n$"), (["count", "--list"], "\n# unique 1 {}\n")])
def test_harmless_prose_is_named_beside_the_result(words, shown):
    output = run(words[0], "--format", "line", *words[1:], input=fpuzzles(EXAMPLE, **PROSE)).stdout
    assert re.search(shown.format("not applied: prose in 'ruleset'"), output), output


@pytest.mark.parametrize("task", ["count", "rate", "hint", "candidates", "canon", "minimize", "check"])
def test_every_task_qualifies_its_verdict(task):
    [got] = records(task, input=fpuzzles(EXAMPLE, **LINE), status=1)
    assert got["status"] == "partial" and got["message"].startswith("not applied: drawings")


def test_an_answer_is_correct_only_if_no_rule_can_be_missing():
    rows = [columns(EXAMPLE, prediction=SOLUTION, rules="Be nice.", cages=None), columns(EXAMPLE, prediction=SOLUTION, rules=None, cages="a"),
            columns(EXAMPLE, prediction=SOLUTION[::-1], rules=None, cages="a")]
    assert [r["status"] for r in records("check", input="".join(rows), status=1)] == ["correct", "partial", "wrong"]


def test_equal_clues_under_unknown_rules_are_no_duplicates():
    assert len(records("dedupe", input=columns("." * 81, cages="a") + columns("." * 81, cages="b"), status=1)) == 2
    assert len(records("dedupe", input=columns(EXAMPLE, rules="Be nice.") * 2)) == 1
