"""Counts that only end in time if they reach the engine that does not visit solutions."""
import pytest
from product import EMPTY, records

BAND = "123456789456789123789123456".ljust(81, ".")
STACK = "".join(BAND[9 * column + row] for row in range(9) for column in range(9))
ALL_OF_BAND = 72 * 108374976


@pytest.mark.parametrize("threads", [1, 3])
def test_billions_of_solutions_are_counted(threads):
    results = records("count", "--threads", threads, input=f"{BAND}\n{STACK}\n")
    assert [(result["solutions"], result["complete"]) for result in results] == [(ALL_OF_BAND, True)] * 2


def test_a_count_of_the_empty_grid_stops_at_its_limit():
    result, = records("solve", "--max-solutions", 10**12, input=EMPTY + "\n")
    assert (result["status"], result["solutions"], result["complete"]) == ("multiple", 10**12, False)


@pytest.mark.parametrize("timeout", ["1ms", "5ms", "50ms"])
def test_a_count_that_times_out_early_keeps_the_solutions_it_has_seen(timeout):
    result, = records("count", "--timeout", timeout, input=EMPTY + "\n", status=1)
    assert (result["status"], result["complete"]) == ("multiple", False) and result["solutions"] > 1
