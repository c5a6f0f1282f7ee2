"""canon, dedupe, shuffle and minimize, and the manual's worked example."""
import os
import random
import re
import subprocess
from pathlib import Path

import pytest
from product import (CLASHING, EMPTY, EXAMPLE, HAS_847, ROOT, SOLUTION, SUDOKUD, UNSOLVABLE, disguise, random_puzzle, records, run,
                     solves)

SMALL = "1234341221434321"


def lines(items):
    return "".join(f"{item}\n" for item in items)


def save(name, items):
    Path(name).write_text(lines(items))
    return name


def bare(*words, **options):
    return run(*words, **options).stdout.splitlines()


def generated(count, *words):
    return bare("generate", "--count", count, "--seed", 3, *words)


def disguised(items):
    rng = random.Random(1)
    return [disguise(rng, item) for item in items]


def test_the_worked_example_prints_what_it_says():
    example = (ROOT / "docs/datasets.md").read_text().split("\n## ")[1]
    steps = re.findall(r"^    \$ (.*)\n((?:    [^$].*\n)*)", example, re.M)
    assert len(steps) >= 8
    for command, printed in steps:
        done = subprocess.run(["sh", "-c", command], text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              env=dict(os.environ, PATH=f"{Path(SUDOKUD).parent}:{os.environ['PATH']}"))
        assert done.stdout.splitlines() == [line.strip() for line in printed.splitlines()], command


def test_equivalents_share_their_form():
    items = [EXAMPLE, SOLUTION, HAS_847, UNSOLVABLE, EMPTY]
    got = records("canon", input=lines(items + disguised(items)))
    forms = [r["canonical"] for r in got]
    assert forms[:5] == forms[5:] == bare("canon", input=lines(forms[:5])) and len(set(forms)) == 5
    assert forms[1].startswith("12345678945") and [r["puzzle"] for r in got[:5]] == items
    assert [(r["status"], r["automorphisms"]) for r in (got[0], got[4])] == [("valid", 1), ("valid", 3359232)]


def test_clashing_clues_have_a_form_and_a_warning():
    done = run("canon", input=lines([CLASHING, *disguised([CLASHING])]), status=1)
    first, second = done.stdout.split()
    assert first == second and "2 invalid" in done.stderr


@pytest.mark.parametrize("task", ["canon", "dedupe", "shuffle", "minimize"])
@pytest.mark.parametrize("form", ["line", "grid"])
def test_a_bad_record_is_never_dropped_in_silence(task, form):
    done = run(task, "--format", form, input=lines([EXAMPLE, EXAMPLE[:80], EXAMPLE[:80], SOLUTION]), status=2)
    assert re.findall(r"^# error line (\d)", done.stdout, re.M) == ["2", "3"] and "line 2" in done.stderr
    assert len(records("check", input=done.stdout)) == 2


@pytest.mark.parametrize("task", ["canon", "dedupe"])
def test_other_sizes_are_refused(task):
    [got] = records(task, input=SMALL, status=2)
    assert "9x9 puzzles only" in got["message"] and not got.get("canonical")


@pytest.mark.parametrize("threads", [1, 3])
def test_the_first_of_each_class_is_kept(threads):
    items = generated(2500, "--clues", 60)
    save("a.txt", disguised(items[1000:1500]))
    save("b.txt", [SMALL, *disguised(items[1400:])])
    done = run("dedupe", save("in.txt", items + disguised(items)), "--against", "a.txt", "--against", "b.txt", "--threads", threads)
    assert done.stdout == lines(items[:1000]) and "1000 kept, 1000 duplicates removed, 3000 removed" in done.stderr


def test_dedupe_keeps_index_id_and_answer():
    rows = [f"a,{EXAMPLE},{SOLUTION}", f"b,{disguised([EXAMPLE])[0]},", f"c,{HAS_847},"]
    got = records("dedupe", input=lines(["id,puzzle,solution", *rows]))
    assert [(r["index"], r["id"], r["solution"]) for r in got] == [(1, "a", SOLUTION), (3, "c", None)]


def test_dedupe_passes_lines_on_with_their_ids_and_answers():
    kept = [f"first {EXAMPLE},{SOLUTION}", f"{HAS_847},{SOLUTION}", f"third {EMPTY}", SOLUTION]
    assert bare("dedupe", input=lines(kept + disguised([EXAMPLE]))) == kept


@pytest.mark.parametrize("test_set", [[EXAMPLE], ["puzzle", EXAMPLE], ["puzzle,mine", f"{SOLUTION},{EXAMPLE}"], [f'{{"puzzle": "{EXAMPLE}"}}']])
def test_against_files_need_not_have_the_inputs_columns(test_set):
    save("in.csv", ["key,mine,note", f"a,{EXAMPLE},first", f"b,{SOLUTION},second"])
    got = records("dedupe", "in.csv", "--against", save("test", test_set), "--puzzle-column", "mine", "--id-column", "key", "--keep-columns", "note")
    assert [(r["id"], r["note"]) for r in got] == [("b", "second")]


@pytest.mark.parametrize("words", [["canon"], ["dedupe"], ["minimize"], ["shuffle", "--copies", 1100]])
def test_the_users_columns_are_kept(words):
    got = records(*words, "--keep-columns", "all", input=f"puzzle,note\n{EXAMPLE},first\n{SOLUTION},second\n")
    assert [(r["input_puzzle"], r["note"]) for r in (got[0], got[-1])] == [(EXAMPLE, "first"), (SOLUTION, "second")]


@pytest.mark.parametrize("task", ["canon", "dedupe", "shuffle"])
def test_other_rules_are_refused(task):
    [got] = records(task, "--rules", "diagonal", input=EMPTY, status=2)
    assert "classic rules only" in got["message"]


def test_minimizing_honours_other_rules():
    [full] = records("solve", "--rules", "diagonal", input="." * 36)
    [got] = records("minimize", "--rules", "diagonal", input=full["solution"])
    least = got["puzzle"]
    fewer = [least[:cell] + "." + least[cell + 1:] for cell, clue in enumerate(least) if clue != "."]
    statuses = [r["status"] for r in records("solve", "--rules", "diagonal", input=lines([least, *fewer]))]
    assert statuses == ["unique"] + ["multiple"] * len(fewer) and records("solve", input=least)[0]["status"] == "multiple"


@pytest.mark.parametrize("form", ["line", "grid", "csv", "jsonl", "html"])
def test_nothing_may_be_left(form):
    done = run("dedupe", "--against", save("test.txt", [EXAMPLE]), "--format", form, input=EXAMPLE)
    assert "0 kept" in done.stderr and EXAMPLE not in done.stdout


def test_a_doubtful_against_file_ends_the_run():
    save("test.txt", [EXAMPLE, EXAMPLE[:80]])
    for words, said in (["--against", "test.txt"], "test.txt: line 2"), (["--against", "gone"], "gone: No such file"), \
                       (["--against", "test.txt", "-o", "test.txt"], "both an input and the output"):
        done = run("dedupe", *words, input=HAS_847, status=2)
        assert said in done.stderr and not done.stdout


@pytest.mark.parametrize("size", [4, 6, 9, 12, 16])
def test_copies_carry_their_answers(size):
    puzzle, solution = random_puzzle(random.Random(size), size)
    got = records("shuffle", "--copies", 20, input=f"id,puzzle,solution\nx,{puzzle},{solution}\n")
    assert len(got) == 20 and len({r["puzzle"] for r in got}) > 15
    for r in got:
        assert solves(r["puzzle"], r["solution"]) and (r["index"], r["id"], r["puzzle"].count(".")) == (1, "x", puzzle.count("."))


def test_copies_are_equivalent_and_span_pieces():
    made = bare("shuffle", "--copies", 1500, input=lines([EXAMPLE, HAS_847]))
    first, second = bare("canon", input=lines([EXAMPLE, HAS_847]))
    assert len(set(made)) == 3000 and bare("canon", input=lines(made)) == [first] * 1500 + [second] * 1500


def test_an_answer_that_cannot_be_shuffled_is_named():
    [got] = records("shuffle", input=f"puzzle,solution\n{EXAMPLE},{SOLUTION[:70]}\n")
    assert got["solution"] is None and "answer" in got["message"]


@pytest.mark.parametrize("words", [["shuffle", "--copies", 3], ["minimize"], ["minimize", "--kernel", "portable"]])
def test_a_seed_repeats_on_any_threads_and_shards(words):
    save("in.txt", [EXAMPLE, SOLUTION] * 20)
    whole = bare(*words, "in.txt", "--seed", 5, "--threads", 1)
    assert whole == [line for k in (1, 2, 3) for line in bare(*words[:3 if "--copies" in words else 1], "in.txt", "--seed", 5, "--shard", f"{k}/3")]
    assert len(set(whole)) > 30 and len(set(whole) & set(bare(*words, "in.txt", "--seed", 6))) < 5


@pytest.mark.parametrize("size", [4, 6, 9, 10])
def test_every_clue_left_is_needed(size):
    _, solution = random_puzzle(random.Random(size), size)
    [least] = bare("minimize", input=solution)
    fewer = [least[:cell] + "." + least[cell + 1:] for cell, clue in enumerate(least) if clue != "."]
    assert solves(least, solution)
    assert [r["status"] for r in records("solve", input=lines([least, *fewer]))] == ["unique"] + ["multiple"] * len(fewer)


def test_minimizing_keeps_a_symmetry():
    [least] = bare("minimize", "--symmetry", "rotate180", input=EXAMPLE)
    pattern = [clue == "." for clue in least]
    assert pattern == pattern[::-1] and least.count(".") > EXAMPLE.count(".") and solves(least, SOLUTION)


def test_only_unique_puzzles_are_minimized():
    done = run("minimize", input=lines([HAS_847, UNSOLVABLE]), status=1)
    assert [line.split()[:2] for line in done.stdout.splitlines()] == [["#", "multiple"], ["#", "unsolvable"]]
    assert "1 multiple, 1 unsolvable" in done.stderr


def test_minimizing_keeps_to_the_timeout():
    _, solution = random_puzzle(random.Random(1), 25)
    [got] = records("minimize", "--timeout", "20ms", input=solution, status=1)
    assert (got["status"], got["puzzle"]) == ("timeout", solution)


def test_profiles_do_what_the_commands_do(spool):
    save("test.txt", disguised([EXAMPLE]))
    Path("conf").write_text("""profiles = { canon = { task = "canon"; }; dedupe = { task = "dedupe"; against = ["test.txt"]; };
        shuffle = { task = "shuffle"; copies = 4; seed = 9; }; minimize = { task = "minimize"; symmetry = "mirror"; seed = 2; }; };""")
    flags = {"canon": [], "dedupe": ["--against", "test.txt"], "shuffle": ["--copies", 4, "--seed", 9],
             "minimize": ["--symmetry", "mirror", "--seed", 2]}
    text = lines([EXAMPLE, SOLUTION, *disguised([SOLUTION])])
    for task in flags:
        spool.drop(f"{task}/a.txt", text)
    assert spool.once("--config", "conf") == 0
    for task, words in flags.items():
        assert spool.result(f"{task}/a.output.txt") == run(task, *words, input=text).stdout
    assert "1 kept, 1 duplicate removed" in spool.log


def test_each_method_keeps_to_pencil_marks_or_says_why_not():
    marks = "".join(digit if digit in (right, str(cell % 8 + 1), "9") else "." for cell, right in enumerate(SOLUTION) for digit in "123456789")
    [wanted] = records("solve", input=marks)
    got = records("compare", input=marks)
    assert wanted["status"] == "unique" and [r["solution"] for r in got] == [SOLUTION] * 3 + [None, SOLUTION]
    table = run("compare", "--all", input=marks).stdout
    assert re.search("local-search +error .*classic rules only", table) and table.count("Mean") == 4


def test_rate_counts_the_clues():
    assert [r["clues"] for r in records("rate", input=lines([EXAMPLE, EMPTY, EXAMPLE[:80]]), status=2)] == [30, 0, None]
