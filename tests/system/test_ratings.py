"""High ratings, their bounds, and steps as data."""
import pytest
from product import EXAMPLE, HAS_847, SOLUTION, records, run

NISHIO = "..2.3.....6...7.4.73.1............69.7....1.41.8...2.....4.3...4..62.73...1......"  # 7.7
NESTED = "57..4.9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6.."  # 11.5


def rated(puzzle, *words):
    [record] = records("rate", *words, input=puzzle + "\n")
    assert record["status"] == "unique"
    return record["rating"], record["technique"], record["estimate"]


def test_the_hardest_are_exact_on_any_threads():
    assert [rated(NESTED, "--threads", threads) for threads in (1, 3)] == [(11.5, "nested dynamic chains", False)] * 2


def test_max_rating_gives_a_lower_bound(tmp_path):
    assert rated(NISHIO, "--max-rating", "7.7") == rated(NISHIO, "--max-rating", "none") == (7.7, "Nishio", False)
    rating, _, estimate = rated(NISHIO, "--max-rating", "6")
    assert 6 < rating <= 7.7 and estimate
    for literal in "6", "6.0", '"6.0"':
        (tmp_path / "a.conf").write_text(f"max_rating = {literal};\n")
        assert rated(NISHIO, "--config", tmp_path / "a.conf")[::2] == (rating, True)
    assert "(estimate; " in run("rate", "--max-rating", "6", input=NISHIO).stdout


@pytest.mark.parametrize("text", ["", "0", "0.9", "20.1", "7.55", "7,5", "-3", "7.", "1e1", "high", "4294967303"])
def test_a_bad_max_rating_is_refused(text):
    assert "a rating from 1.0 to 20.0" in run("rate", "--max-rating", text, input=EXAMPLE, status=2).stderr


def test_the_timeout_gives_a_lower_bound():
    [got] = records("rate", "--timeout", "10ms", "--threads", 1, input=NESTED + "\n", status=1)
    assert 5.4 <= got["rating"] <= 11.5 and got["estimate"] and got["status"] == "unique"
    [hinted] = records("hint", "--all", "--timeout", "10ms", "--threads", 1, input=NESTED + "\n", status=1)
    assert hinted["status"] == "timeout" and hinted["steps"][0]["place"]


def test_a_caption_stops_short_of_nested_chains():
    assert "9.5 evil (estimate; nested forcing chains" in run("solve", "--format", "html", "--captions", "report", input=NESTED).stdout


def test_steps_replay_to_the_solution():
    [hinted], [solved] = records("hint", "--all", input=NISHIO + "\n"), records("solve", input=NISHIO + "\n")
    grid = list(NISHIO)
    for step in hinted["steps"]:
        assert all(solved["solution"][9 * row + column - 10] != str(digit) for row, column, digit in step["remove"])
        for row, column, digit in step["place"]:
            grid[9 * row + column - 10] = str(digit)
    assert "".join(grid) == solved["solution"] and max(step["rating"] for step in hinted["steps"]) == 7.7
    assert [step["text"] for step in hinted["steps"]] == hinted["message"].split("\n")


def test_one_hint_is_one_step_and_no_hint_is_none():
    text = "Hidden single in a box: 8 has only one place in box 2, so r1c6 is 8."
    assert [record["steps"] for record in records("hint", input="\n".join([EXAMPLE, SOLUTION, HAS_847]))] == [
        [{"technique": "hidden single in a box", "rating": 1.2, "text": text, "place": [[1, 6, 8]], "remove": []}], [], []]
