/* Every rule against the truth: the oracle knows the solution, and no step may contradict it. */
#include "job/generate_source.h"
#include "rate/rate.h"
#include "support/pipeline.h"
#include "support/property.h"
#include "support/unit.h"

enum { PUZZLES = 600 };

static struct made {
    size_t count;
    struct oracle_grid puzzles[PUZZLES];
} made;

static struct request request_for(uint64_t count, uint64_t seed, unsigned levels)
{
    struct request request = DEFAULT_REQUEST;
    request.count = count;
    request.seed = seed;
    request.levels = levels;
    return request;
}

static void make(struct made *into, struct request options, const char *kernel, unsigned threads)
{
    const struct destination output = {.fd = memory_file(span_of(""))};
    struct job_options job = default_options("solve", "line");
    job.task = &task_bare;
    job.work.solve.kernel = kernel_find(kernel);
    char *lines = run_plan(
        plan_to_file(generate_source_create(&options, &job.work.solve), &job, output, NULL),
        output.fd, threads);
    assert_int_equal(strlen(lines), 82 * options.count);
    for (into->count = 0; into->count < options.count; into->count++)
        into->puzzles[into->count] = oracle_parse(lines + 82 * into->count);
    free(lines);
}

static struct oracle_grid solution_of(struct oracle_grid puzzle)
{
    struct oracle_grid solution = puzzle;
    struct record record = record_of(&puzzle, solution.cells);
    struct pool *pool = pool_create(1);
    assert_true(solve_and_wait(
        pool, &(struct solve_options){kernel_find("auto"), METHOD_AUTO, 2, FOREVER, 0}, &record,
        1));
    assert_true(record.result.status == STATUS_UNIQUE && oracle_accepts(&puzzle, solution.cells));
    pool_destroy(pool);
    return solution;
}

static void assert_sound(const struct step *step, const struct board *board,
                         const uint8_t *solution)
{
    cell_set all_removed = 0;
    for (unsigned digit = 0; digit < 9; digit++) {
        EACH_CELL (cell, step->removed[digit])
            assert_true(solution[cell] != digit + 1 && board->digits[cell] >> digit & 1);
        all_removed |= step->removed[digit];
    }
    assert_true(step->places ? solution[step->cell] == step->digit + 1 && board->digits[step->cell]
                             : all_removed != 0);
}

/* Where singles have run out, tries every rule and not just the easiest, so that rare ones are
 * tried too. */
static void walk(struct oracle_grid puzzle, bool every_rule, unsigned uses[MAX_TECHNIQUES])
{
    const struct oracle_grid solution = solution_of(puzzle);
    struct path path;
    struct path_step taken;
    path_start(&path, puzzle.cells, solution.cells, NO_CEILING, NULL);
    for (struct board before = path.board; path_advance(&path, &taken, NULL); before = path.board) {
        assert_sound(&taken.step, &before, solution.cells);
        assert_in_range(taken.tenths, taken.technique->tenths, taken.technique->most_tenths);
        uses[taken.technique - techniques]++;
        for (const struct technique *other = taken.technique;
             every_rule && !taken.step.places && other->tenths < 90; other++) {
            struct step alternative = {0};
            if (!other->find || !other->find(&before, other->variant, &alternative))
                continue;
            assert_sound(&alternative, &before, solution.cells);
            uses[other + alternative.form - techniques]++;
        }
    }
    assert_false(path.board.empty);
}

TEST(no_step_removes_the_true_value)
{
    unsigned uses[MAX_TECHNIQUES] = {0};
    make(&made, request_for(PUZZLES, 1, 0), "auto", 2);
    for (size_t i = 0; i < made.count; i++)
        walk(made.puzzles[i], i < 150, uses);
    /* Direct claiming is always direct pointing too; the long loops are too rare to count on. */
    for (const struct technique *technique = techniques + 1; technique->tenths < 90; technique++)
        if (!uses[technique - techniques] && !technique->needs && technique->tenths != 19 &&
            !(technique->find == find_unique_loop && technique->variant > 6))
            fail_msg("%s was never tried", technique->name);
}

TEST(a_rating_does_not_depend_on_the_disguise)
{
    uint64_t seed = 1;
    make(&made, request_for(100, 2, 1U << LEVEL_MEDIUM), "auto", 2);
    for (size_t i = 0; i < made.count; i++) {
        const struct oracle_grid other = oracle_disguise(&seed, &made.puzzles[i]);
        const struct rating rating =
            assess_puzzle(made.puzzles[i].cells, solution_of(made.puzzles[i]).cells, NO_CEILING,
                          NULL)
                .rating;
        assert_int_equal(level_of(rating), LEVEL_MEDIUM);
        assert_int_equal(
            assess_puzzle(other.cells, solution_of(other).cells, NO_CEILING, NULL).rating.tenths,
            rating.tenths);
    }
}

TEST(generated_puzzles_are_unique_minimal_and_repeatable)
{
    static struct made again;
    const struct request options = request_for(8, 3, 0);
    make(&made, options, "auto", 1);
    make(&again, options, "portable", 3);
    assert_memory_equal(made.puzzles, again.puzzles, 8 * sizeof *made.puzzles);
    for (struct oracle_grid *puzzle = made.puzzles; puzzle < made.puzzles + made.count; puzzle++) {
        assert_int_equal(oracle_count(puzzle, 2), 1);
        for (int cell = 0; cell < 81; cell++) {
            struct oracle_grid fewer = *puzzle;
            fewer.cells[cell] = 0;
            assert_true(!puzzle->cells[cell] || oracle_count(&fewer, 2) == 2);
        }
    }
}

RUN(T(no_step_removes_the_true_value), T(a_rating_does_not_depend_on_the_disguise),
    T(generated_puzzles_are_unique_minimal_and_repeatable))
