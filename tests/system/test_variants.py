"""Variants and pencil marks, through the command."""
import json
import urllib.parse

import pytest
from product import EMPTY, EXAMPLE, SOLUTION, records, records_of_any_verdict, run
from variants import BASE64, DIGITS, cages, fpuzzles, long_killer, marks, pack, regions, short_killer

THERMOMETER = fpuzzles(thermometer=[{"lines": [["R1C1", "R1C2", "R1C3", "R1C4"]]}], title="Fièvre 🌡")
LINK = "https://www.f-puzzles.com/?load=" + pack(THERMOMETER)


def one(command, text, *words):
    record, = records_of_any_verdict(command, *words, input=text + "\n")
    return record


@pytest.mark.parametrize("text", [
    THERMOMETER, json.dumps(json.loads(THERMOMETER), indent=2), LINK, LINK + "&solve=1", pack(THERMOMETER),
    "https://sudokupad.app/fpuzzles" + urllib.parse.quote(pack(THERMOMETER), safe=""), LINK.replace("+", " "),
    "puzzle\n" + LINK, json.dumps({"puzzle": LINK})])
def test_an_f_puzzle_is_read_in_every_wrapping(text):
    got = one("count", text)
    assert (got["solutions"], got["rules"]) == (288 // 24, "thermometer")


def test_the_two_killer_forms_are_one_puzzle():
    long, short = one("count", long_killer()), one("count", short_killer())
    assert long["rules"] == "killer" and long["solutions"] == short["solutions"] > 0 and long["source"] == short["source"]
    assert all(sum(int(long["solution"][c]) - DIGITS[c] for c in cage) == 0 for cage in cages())


def test_a_jigsaw_has_regions_in_place_of_boxes():
    got = one("solve", SOLUTION[:54] + "." * 27 + regions())
    assert got["rules"] == "jigsaw"
    assert len(set(zip(regions(), got["solution"]))) == 81


@pytest.mark.parametrize("labels", ["abcdefghi", "123456789", "012345678"])
@pytest.mark.parametrize("form", [*(f"{{}}{gap}{{}}" for gap in (*" \t,;:|", ", ", "  ", " | ")), "{} {} # easy", "7,{},{}", '"{}","{}"'])
def test_a_jigsaw_s_layout_may_be_set_apart(form, labels):
    layout = regions().translate(str.maketrans("abcdefghi", labels))
    assert one("solve", form.format(EXAMPLE, layout))["source"] == one("solve", EXAMPLE + regions())["source"]


@pytest.mark.parametrize("text, solutions, rules", [
    ("2x2:p", 288, None), ("2x2xdb:p", 48, "diagonal"), ("2x2:1_2_3_4l", 12, None),
    ("4j:p,l____________", 576, "jigsaw"),  # the regions are the rows, which leaves the Latin squares
    ("2x2k:p,a_______________________,3o", 288 // 6, "killer")])
def test_solo_ids(text, solutions, rules):
    got = one("count", text)
    assert (got["solutions"], got["rules"]) == (solutions, rules), got


@pytest.mark.parametrize("filler", ".0*_")
def test_pencil_marks(filler):
    got = one("solve", marks(EXAMPLE).replace(".", filler))
    assert (got["status"], got["solution"], got["source"]) == ("unique", SOLUTION, marks(EXAMPLE))


@pytest.mark.parametrize("rules, size, solutions", [
    ("diagonal", 4, 48), ("disjoint", 4, 168), ("windoku", 4, 168), ("anti-knight", 4, 24), ("anti-king", 4, 0), ("classic", 4, 288)])
@pytest.mark.parametrize("threads", [1, 3])
def test_the_setting_adds_rules_and_the_source_keeps_them(rules, size, solutions, threads):
    got = one("count", "." * size * size, "--rules", rules, "--threads", threads)
    assert got["solutions"] == solutions
    assert got["source"] is None if rules == "classic" else one("count", got["source"])["solutions"] == solutions


def test_the_daemon_keeps_a_file_s_rules_and_a_profile_s(spool, tmp_path):
    config = tmp_path / "a.conf"
    config.write_text('profiles = { x = { task = "count"; rules = "diagonal"; }; };\n')
    spool.start("--config", config)
    spool.drop("x/a.txt", "." * 16 + "\n")
    spool.drop("b.json", fpuzzles(9, EXAMPLE, even=[{"cell": "R1C1"}]))
    assert " multiple 48\n" in spool.result("x/a.output.txt")
    assert "the even rule is broken" in spool.result("b.json.output.txt")


def test_a_count_is_shared_exactly():
    puzzle = SOLUTION[:18] + "." * 63
    counts = {one("count", puzzle, "--rules", "disjoint,anti-king", "--threads", n)["solutions"] for n in (1, 4)}
    assert len(counts) == 1 and counts != {0}


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_our_results_read_back_with_their_rules(format):
    written = run("solve", "--format", format, "--rules", "diagonal", input="." * 16 + "\n" + THERMOMETER + "\n").stdout
    assert [r["solutions"] for r in records("count", input=written)] == [48, 2]


@pytest.mark.parametrize("text, cause", [
    (fpuzzles(teleporter=[{"cells": ["R1C1"]}]), "unknown rule 'teleporter'"),
    (fpuzzles(negative=["difference"]), "unknown rule 'difference'"),
    (fpuzzles(odd=[{"cell": "R5C1"}]), "R5C1, which is off the 4x4 grid"),
    (fpuzzles(xv=[{"cells": ["R1C1", "R1C2"], "value": "Y"}]), "neither X nor V"),
    (fpuzzles(sandwichsum=[{"cell": "R2C2", "value": "5"}]), "does not look into the grid"),
    (json.dumps({"grid": [[0] * 4] * 4, "antiking": True}), "is no object"),
    (fpuzzles(givens="5"), "the given in r1c1"),
    (fpuzzles().replace("{}", '{"region": 3}', 1), "has 5 cells instead of 4"),
    (fpuzzles(odd=[{"cell": "R1C1"}] * 2001), "2000 rules at most"),
    (fpuzzles(size=17), "to 16x16"),
    (LINK[:-9], "damaged or cut short"),
    ("><" + short_killer()[2:], "loop"),
    ("^" + short_killer()[1:], "off the grid"),
    (long_killer().rsplit(":", 2)[0], "80 cells"),
    (long_killer()[:-2], "cut short"),
    (EXAMPLE + "b" + regions()[1:], "10 cells instead of 9"),
    ("2" + marks(EXAMPLE)[1:], "out of its place"),
    ("3x3:zz1", "53 cells instead of 81"),
    ("3x3db#123456789012345", "random seed"),
    ("https://sudokupad.app/sclN4IgxglgJiBcBMBGAnAGhGApgG2wZzgG1DR", "scl and ctc"),
    ("https://f-puzzles.com/?id=yyb4qhjc", "short link"),
    ("https://sudokumaker.app/?puzzle=N4IgZg9gTgtghgFwGoFMoGcCWEB2IBcIAjAHQCsJADCADQgAO", "SudokuMaker"),
], ids=lambda value: value[-24:])
def test_what_cannot_be_read_is_refused_by_its_cause(text, cause):
    got = one("solve", text)
    assert got["status"] == "error" and cause in got["message"], got["message"]


def test_a_link_may_not_unpack_without_end():
    bits = [0, 0] + [ord("{") >> k & 1 for k in range(8)]
    for code in range(4, 3000):  # each is the entry that it is about to make, one longer than the last
        bits += [code >> k & 1 for k in range(code.bit_length())]
    payload = "".join(BASE64[int("".join(map(str, bits[k:k + 6])), 2)] for k in range(0, len(bits) - 6, 6))
    assert "more than 1 MiB" in one("solve", "https://f-puzzles.com/?load=" + payload)["message"]


def test_check_names_the_broken_rule():
    cage = [{"cells": ["R1C1", "R2C2"], "value": "5"}]
    assert one("check", fpuzzles(givens="1", killercage=cage))["status"] == "valid"
    got = one("check", fpuzzles(givens="1....3", killercage=cage))
    assert (got["status"], got["message"]) == ("invalid", "the killer rule (5) is broken in r1c1 r2c2")
    got = one("check", f"puzzle,solution\n{EMPTY},{SOLUTION}", "--rules", "diagonal")
    assert (got["status"], got["message"]) == ("wrong", "the diagonal rule is broken by 7 in r2c2 and 7 in r4c4")
    assert one("check", f"puzzle,solution\n{EXAMPLE}{regions()},{SOLUTION}")["status"] == "correct"


def test_accuracy_without_a_unique_solution_is_judged_by_the_puzzle_s_own_rules():
    def accuracy(puzzle, answer, *words):
        return one("check", json.dumps({"puzzle": puzzle, "answer": answer}), *words)["accuracy"]
    assert accuracy("." * 16, "1234341221434321", "--rules", "diagonal") == 12 / 16
    latin = "".join(str((row + column) % 9 + 1) for row in range(9) for column in range(9))
    rows = "".join(label * 9 for label in "abcdefghi")
    assert accuracy(EMPTY + rows, latin[:-1] + latin[-2]) == round(80 / 81, 4)


def test_minimize_keeps_the_rules():
    full = one("solve", EMPTY, "--rules", "diagonal")["solution"]
    source = run("minimize", "--rules", "diagonal", input=full + "\n").stdout.strip()
    got = one("solve", source)
    assert (got["status"], got["solution"]) == ("unique", full)
    assert one("solve", got["puzzle"])["status"] == "multiple"


def test_minimize_puts_pencil_marks_back():
    line = run("minimize", input=marks(EXAMPLE) + "\n").stdout.strip()
    assert one("solve", line)["status"] == "unique"
    restored = [line[:k] + str(k % 9 + 1) + line[k + 1:] for k in range(729) if line[k] == "."]
    assert {r["status"] for r in records("solve", input="\n".join(restored) + "\n")} == {"multiple"}


@pytest.mark.parametrize("words", [["canon"], ["shuffle"], ["compare"], ["solve", "--method", "csp"]])
def test_what_cannot_honour_the_rules_refuses_them(words):
    got = records_of_any_verdict(*words, input=long_killer() + "\n")[0]
    assert got["status"] == "error" and f"{words[-1]} is for the classic rules only" in got["message"] and "killer" in got["message"]


@pytest.mark.parametrize("task", ["rate", "hint"])
def test_a_picture_is_no_way_round_a_refusal(task):
    assert "no techniques for these rules" in run(task, "--format", "html", "--rules", "nonconsecutive", input=EXAMPLE + "\n", status=2).stdout


@pytest.mark.parametrize("method", ["backtracking", "csp", "csp-heuristics", "local-search"])
def test_a_textbook_method_keeps_to_pencil_marks_or_refuses_them(method):
    swapped = SOLUTION.translate(str.maketrans("12", "21"))
    line = "".join("12......." if a != b else marks(a) for a, b in zip(SOLUTION, swapped))
    got, wanted = (one("count", line, "--method", name) for name in (method, "auto"))
    if method == "local-search":
        assert "local-search is for the classic rules only" in got["message"]
    else:
        assert got["solutions"] == wanted["solutions"] > 1


def test_the_setting_has_limits():
    assert "16x16" in one("solve", "." * 625, "--rules", "diagonal")["message"]
    assert "windoku is for" in one("solve", "." * 36, "--rules", "windoku")["message"]
    assert "no cages" in one("solve", EXAMPLE, "--rules", "killer")["message"]
    assert "anti-knight" in run("solve", "--rules", "teleporter", status=2).stderr


@pytest.mark.parametrize("text", [
    f"{EXAMPLE} https://sudokupad.app/abc", f"source,puzzle\nhttps://tinyurl.com/abc,{EXAMPLE}",
    json.dumps({"puzzle": EXAMPLE, "source": "https://f-puzzles.com/?id=abc"})])
def test_a_short_link_beside_a_puzzle_is_only_a_note(text):
    assert one("solve", text)["solution"] == SOLUTION


@pytest.mark.parametrize("form", [long_killer(), short_killer(), EXAMPLE + regions(), marks(EXAMPLE)], ids=len)
@pytest.mark.parametrize("line", ["{} # a note", "first {}", "\ufeff{}\r", "id,puzzle\n7,{}", '["{}"]', "7,{}", "{} " + SOLUTION, "{}," + SOLUTION])
def test_a_form_keeps_its_rules_among_other_text(form, line):
    assert one("solve", line.format(form))["source"] == one("solve", form)["source"]


def test_a_candidate_grid_is_pencil_marks():
    groups = [digit if cell % 2 else "".join(sorted({digit, "1"})) for cell, digit in enumerate(SOLUTION)]
    rows = ["| " + " | ".join(" ".join(groups[at:at + 3]) for at in range(9 * row, 9 * row + 9, 3)) + " |" for row in range(9)]
    rule = "+---+---+---+"
    got = one("solve", "\n".join([rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule]))
    assert (got["rules"], got["solution"]) == ("pencil-marks", SOLUTION)


@pytest.mark.parametrize("width", [9, 81])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_pencil_marks_may_be_folded(width, end):
    folded = end.join(marks(EXAMPLE)[at:at + width] for at in range(0, 729, width))
    got = records("solve", input=f"{folded}{end}{end}{folded}{end}{folded}")
    assert [(r["source"], r["line"]) for r in got] == [(marks(EXAMPLE), line) for line in (1, 729 // width + 2, 2 * 729 // width + 2)]


@pytest.mark.parametrize("end", ["", "\n", "\n\n" + EXAMPLE])
def test_a_short_killer_may_be_written_as_a_grid(end):
    rows = "\r\n".join(short_killer()[at:at + 9] for at in range(0, 81, 9))
    got = records("solve", input=f"Killer 1\n{rows}\n{rows}{end}")
    assert [(r["source"], r["line"]) for r in got[:2]] == [(one("solve", short_killer())["source"], line) for line in (2, 11)]
    assert len(got) == 2 + (EXAMPLE in end)


def is_in_one_piece(cells, size):
    reached = {min(cells)}
    for _ in cells:
        reached |= {b for a in reached for b in cells if abs(a // size - b // size) + abs(a % size - b % size) == 1}
    return reached == set(cells)


@pytest.mark.parametrize("rules, size", [
    ("diagonal", 9), ("jigsaw", 9), ("killer", 9), ("killer", 4), ("diagonal,jigsaw,killer", 6), ("anti-knight", 6)])
def test_generated_variants_are_unique_and_follow_from_the_seed(rules, size):
    made = [run("generate", "--rules", rules, "--size", size, "--count", 3, "--seed", 5, "--threads", n).stdout for n in (1, 3)]
    got = records("solve", input=made[0])
    assert made[0] == made[1] and len({r["solution"] for r in got}) == 3
    assert [(r["status"], set(r["rules"].split(","))) for r in got] == [("unique", set(rules.split(",")))] * 3
    for record in got:
        assert "killer" not in rules or record["puzzle"] == "." * size * size
        labels = {"jigsaw": record["source"][81:], "killer": record["source"][7:].split(":")[:81]}.get(rules if size == 9 else None, [])
        assert all(is_in_one_piece([cell for cell in range(81) if labels[cell] == label], 9) for label in set(labels))


@pytest.mark.parametrize("words, cause", [
    (["anti-king", "--size", 4], "no grid"), (["windoku", "--size", 6], "windoku is for"),
    (["nonconsecutive", "--level", "easy"], "cannot be rated")])
def test_variants_that_cannot_be_made_are_refused_at_once(words, cause):
    assert cause in run("generate", "--rules", *words, status=2).stderr
