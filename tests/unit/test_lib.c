#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "sudokud.h"
#include "support/unit.h"

TEST(a_batch_gets_every_status)
{
    const char *puzzles[] = {(EXAMPLE "\n"), HAS_847, UNSOLVABLE,        CLASHING,
                             "123",          NULL,    "................"};
    const int expected[] = {SUDOKUD_UNIQUE, SUDOKUD_MULTIPLE, SUDOKUD_UNSOLVABLE, SUDOKUD_INVALID,
                            SUDOKUD_ERROR,  SUDOKUD_ERROR,    SUDOKUD_MULTIPLE};
    const struct sudokud_options options = {.size = sizeof options,
                                            .max_solutions = SUDOKUD_UNLIMITED};
    struct sudokud_result results[7];
    struct sudokud *solver = sudokud_create(2);
    assert_int_equal(sudokud_solve(solver, puzzles, 7, &options, results, sizeof *results), 0);
    for (int i = 0; i < 7; i++)
        assert_int_equal(results[i].status, expected[i]);
    assert_string_equal(results[0].solution, SOLUTION);
    assert_true(results[1].solutions == 847 && results[1].complete && results[6].solutions == 288);
    assert_string_equal(results[4].message, "3 cells, expected 81");
    assert_int_equal(sudokud_solve(solver, NULL, 0, NULL, NULL, sizeof *results), 0);
    sudokud_destroy(solver);
}

TEST(checking_honours_the_box)
{
    const char *grid = "1......1............................";
    struct sudokud_options options = {.size = sizeof options};
    struct sudokud_result result;
    assert_int_equal(sudokud_check(SOLUTION, NULL, &result, sizeof result), 0);
    assert_string_equal(sudokud_status_name(result.status), "complete");
    assert_int_equal(sudokud_check(grid, &options, &result, sizeof result), 0);
    assert_int_equal(result.status, SUDOKUD_INVALID);
    options.box_rows = 3;
    options.box_columns = 2;
    assert_int_equal(
        sudokud_check("1.......1...........................", &options, &result, sizeof result), 0);
    assert_int_equal(result.status, SUDOKUD_VALID);
    assert_null(sudokud_status_name(99));
}

TEST(structs_may_grow_but_not_shrink)
{
    struct {
        struct sudokud_options known;
        uint64_t newer;
    } options = {{.size = sizeof options}, 0};
    struct {
        struct sudokud_result known;
        uint64_t newer;
    } result = {.newer = 7};
    assert_int_equal(sudokud_check(EXAMPLE, &options.known, &result.known, sizeof result), 0);
    assert_int_equal(result.newer, 0);
    assert_int_equal(sudokud_check(EXAMPLE, NULL, &result.known, 8), EINVAL);
    options.newer = 1;
    assert_int_equal(sudokud_check(EXAMPLE, &options.known, &result.known, sizeof result), EINVAL);
}

TEST(without_a_solver_the_calling_thread_does_the_work)
{
    enum { COUNT = 4000 };
    static const char *puzzles[COUNT];
    static struct sudokud_result results[COUNT];
    for (int i = 0; i < COUNT; i++)
        puzzles[i] = i % 100 ? EXAMPLE : i % 200 ? HAS_847 : "................";
    const struct sudokud_options options = {.size = sizeof options,
                                            .max_solutions = SUDOKUD_UNLIMITED};
    assert_int_equal(sudokud_solve(NULL, puzzles, COUNT, &options, results, sizeof *results), 0);
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(results[i].solutions, i % 100 ? 1 : i % 200 ? 847 : 288);
}

TEST(released_statuses_keep_their_numbers)
{
    const char *names[] = {"unique",  "multiple",  "solved", "unsolvable", "invalid",
                           "timeout", "error",     "valid",  "complete",   "correct",
                           "wrong",   "duplicate", "partial"};
    for (int number = 0; number < 13; number++)
        assert_string_equal(sudokud_status_name(number), names[number]);
}

static void *solve_many(void *solver)
{
    const char *puzzle = EXAMPLE;
    struct sudokud_result result;
    for (int i = 0; i < 100; i++)
        if (sudokud_solve(solver, &puzzle, 1, NULL, &result, sizeof result) != 0 ||
            strcmp(result.solution, SOLUTION) != 0)
            return NULL;
    return solver;
}

TEST(threads_may_share_a_solver)
{
    struct sudokud *solver = sudokud_create(0);
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, solve_many, solver), 0);
    for (int i = 0; i < 4; i++) {
        void *good;
        assert_int_equal(pthread_join(threads[i], &good), 0);
        assert_non_null(good);
    }
    sudokud_destroy(solver);
}

RUN(T(a_batch_gets_every_status), T(checking_honours_the_box), T(structs_may_grow_but_not_shrink),
    T(without_a_solver_the_calling_thread_does_the_work), T(released_statuses_keep_their_numbers),
    T(threads_may_share_a_solver))
