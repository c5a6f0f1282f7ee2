"""Generating to order."""

import pytest
from product import EXAMPLE, records, run, solves


def generate(count, *words):
    made = run("generate", "--count", count, "--seed", 2, *words).stdout.split()
    assert len(set(made)) == count
    return made


def results(task, puzzles, *words):
    got = records(task, *words, input="\n".join(puzzles))
    assert [r["status"] for r in got] == ["unique"] * len(puzzles)
    return got


def clues(puzzle):
    return len(puzzle) - puzzle.count(".")


def test_released_seeds_give_the_same_puzzles():
    assert run("generate", "--seed", 1).stdout == "79..2........3..68..2.4..3.3..........1..54..9..1.6.7......71..21........8......7\n"
    words = "--level", "hard", "--symmetry", "rotate180", "--seed", 7, "--timeout", "1us"
    assert run("generate", *words).stdout == "...15....7.3........8.3..64..4.197...3.....1...638.5..96..7.4........1.8....94...\n"


@pytest.mark.parametrize("kernel", ["auto", "avx2", "portable"])
@pytest.mark.parametrize("symmetry", ["none", "rotate180", "rotate90", "diagonal"])
def test_easy_puzzles_are_those_that_rating_every_draft_would_pick(symmetry, kernel):
    if run("solve", "--kernel", kernel, input=EXAMPLE, status=(0, 2)).returncode:
        pytest.skip("this processor lacks the kernel")
    rated = results("rate", generate(2500, "--symmetry", symmetry), "--max-rating", "1.4")
    easy = [r["puzzle"] for r in rated if r["level"] == "easy"]
    assert len(easy) > 10 and generate(len(easy), "--level", "easy", "--symmetry", symmetry, "--kernel", kernel) == easy


@pytest.mark.parametrize("wanted, words", [(19, []), (18, []), (19, ["--level", "hard"])])
def test_fewer_clues_than_thinning_leaves(wanted, words):
    made = records("generate", "--count", 2, "--seed", 2, "--clues", wanted, *words)
    for ours, again in zip(made, results("rate", [r["puzzle"] for r in made]), strict=True):
        assert again["clues"] == wanted and ours["solution"] == again["solution"]
        assert not words or again["level"] == "hard"


@pytest.mark.parametrize("size", [4, 6, 8, 10, 12, 14, 15, 16])
def test_every_size(size):
    made = generate(2, "--size", size, *(["--clues", size * size // 2] if size > 10 else []))
    assert all(len(r["puzzle"]) == size * size and solves(r["puzzle"], r["solution"]) for r in results("solve", made))


def test_boxes_of_another_shape():
    for r in records("generate", "--count", 3, "--size", 6, "--box", "3x2"):
        assert solves(r["puzzle"], r["solution"], (3, 2))


def test_boxes_alone_give_the_size():
    assert run("generate", "--box", "2x3", "--seed", 1).stdout == run("generate", "--size", 6, "--seed", 1).stdout


@pytest.mark.parametrize("wanted, words, counts", [("36-40", [], {36, 37, 38, 39, 40}), (23, [], {23}), (81, [], {81}),
                                                   ("32-33", ["--symmetry", "rotate90"], {32, 33}), (20, ["--size", 6], {20}),
                                                   ("17-18", ["--size", 6, "--symmetry", "flip"], {18}),
                                                   (17, ["--size", 6, "--symmetry", "diagonal"], {17})])
def test_clues(wanted, words, counts):
    made = generate(40 if len(counts) > 1 else 3, "--clues", wanted, *words)
    assert {clues(r["puzzle"]) for r in results("solve", made)} == counts


@pytest.mark.parametrize("level, symmetry", [("medium", "rotate90"), ("hard", "none"), ("evil", "rotate180")])
def test_hard_puzzles_with_many_clues(level, symmetry):
    made = generate(3, "--clues", "44-46", "--level", level, "--symmetry", symmetry)
    for r in results("rate", made):
        blanks = [clue == "." for clue in r["puzzle"]]
        assert r["level"] == level and 44 <= r["clues"] <= 46 and (symmetry == "none" or blanks == blanks[::-1])


@pytest.mark.parametrize("wanted, low, high", [("3.0-3.8", 3.0, 3.8), ("4.2", 4.2, 4.2), ("1", 1.0, 1.0), ("6.6-7.2", 6.6, 7.2)])
def test_ratings(wanted, low, high):
    assert all(low <= r["rating"] <= high for r in results("rate", generate(3, "--rating", wanted)))


def test_a_technique_is_the_hardest_or_one_of_the_steps():
    assert {r["technique"] for r in results("rate", generate(3, "--technique", "xy-wing"))} == {"XY-wing"}
    made = generate(3, "--technique", "naked_pair", "--level", "hard", "--rating", "4-5")
    assert all(r["rating"] >= 4 for r in results("rate", made))
    assert all("Naked pair" in run("hint", "--all", input=puzzle).stdout for puzzle in made)


def test_levels_share_the_count_and_come_sorted():
    got = results("rate", generate(10, "--level", "evil,easy,hard,medium"))
    assert [r["level"] for r in got] == ["easy"] * 3 + ["medium"] * 3 + ["hard"] * 2 + ["evil"] * 2
    assert [r["rating"] for r in got] == sorted(r["rating"] for r in got) and len({r["solution"] for r in got}) == 10
    assert [r["level"] for r in results("rate", generate(1, "--level", "medium,hard"))] == ["medium"]


def test_sorted_puzzles_span_pieces():
    got = records("generate", "--count", 260, "--level", "easy,medium", "--seed", 1)
    assert [r["index"] for r in got] == list(range(1, 261)) and [r["rating"] for r in got] == sorted(r["rating"] for r in got)


@pytest.mark.parametrize("words", [["--clues", "24-30"], ["--size", 6], ["--rating", "2-3"], ["--level", "easy,hard"]])
def test_the_same_on_any_threads_and_kernel(words):
    assert generate(12, *words, "--threads", 1) == generate(12, *words, "--threads", 3, "--kernel", "portable")


def test_a_walk_to_few_clues_is_the_same_on_any_threads_and_kernel():
    assert generate(2, "--clues", 19, "--threads", 1) == generate(2, "--clues", 19, "--threads", 3, "--kernel", "portable")


def test_seeds_and_requests_share_no_solutions():
    runs = [["--seed", 1], ["--seed", 2], ["--seed", 1, "--clues", 40], ["--seed", 1, "--clues", 41], ["--seed", 2, "--clues", 40]]
    made = [puzzle for words in runs for puzzle in run("generate", "--count", 30, "--seed", 1, *words).stdout.split()]
    assert len({r["solution"] for r in results("solve", made)}) == 150


@pytest.mark.parametrize("words, said", [
    ("--clues 16", "fewer than 17 clues"), ("--clues 82", "only 81 cells"), ("--clues 30-20", "--clues: expected"),
    ("--rating hard", "--rating: expected"), ("--size 7", "4, 6, 8"), ("--size 25", "4, 6, 8"),
    ("--size 8 --box 3x2", "is for grids of size 6"), ("--level easy,", "--level: expected"), ("--technique guessing", "swordfish"),
    ("--level easy,hard --rating 4-5", "no easy 9x9 puzzle rated 4.0 to 5.0"), ("--level easy --technique x-wing", "there can be no"),
    ("--clues 30-31 --symmetry rotate90", "there can be no"), ("--size 6 --clues 15 --symmetry mirror", "there can be no"),
    ("--clues 17 --timeout 1ms", "found no 9x9 puzzle with 17 clues within the timeout of 0.001 s"),
    ("--size 16 --timeout 100us", "found no 16x16 puzzle"),
    ("--size 4 --clues 16 --count 289 --timeout 300ms", "found no further 4x4 puzzle with 16 clues")])
def test_a_request_that_cannot_be_met(words, said):
    assert said in run("generate", *words.split(), status=2).stderr
