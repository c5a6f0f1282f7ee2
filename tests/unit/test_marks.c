/* Pencil marks under the classic rules, against a brute force that shares no code with them. */
#include "support/property.h"
#include "support/unit.h"

enum { ANY_DIGIT = 511 };

struct marked {
    struct oracle_grid grid; /* its shape, with no clues */
    candidates marks[ORACLE_CELLS];
};

static bool see_each_other(const struct oracle_grid *grid, int a, int b)
{
    const int size = oracle_size(grid);
    return a / size == b / size || a % size == b % size ||
           (a / size / grid->box_rows == b / size / grid->box_rows &&
            a % size / grid->box_columns == b % size / grid->box_columns);
}

/* Takes the open cell with the fewest marks first. A filled cell has its top bit set. */
static uint64_t brute_force(const struct oracle_grid *grid, const candidates *marks, uint64_t limit)
{
    const candidates filled = 1U << 31;
    const int cells = oracle_size(grid) * oracle_size(grid);
    int best = -1;
    for (int cell = 0; cell < cells; cell++)
        if (!(marks[cell] & filled) &&
            (best < 0 || __builtin_popcount(marks[cell]) < __builtin_popcount(marks[best])))
            best = cell;
    if (best < 0)
        return 1;
    uint64_t count = 0;
    for (candidates left = marks[best]; left && count < limit; left &= left - 1) {
        candidates next[12 * 12] = {0};
        for (int cell = 0; cell < cells; cell++)
            next[cell] = marks[cell] & ~(see_each_other(grid, cell, best) ? left & -left : 0);
        next[best] = filled;
        count += brute_force(grid, next, limit - count);
    }
    return count;
}

/* A full grid, one time in four with a wrong digit, and each other mark with that chance. */
static struct marked random_marks(uint64_t *seed, int box_rows, int box_columns, unsigned percent)
{
    const struct oracle_grid full = oracle_puzzle(seed, box_rows, box_columns, 0);
    const int size = oracle_size(&full);
    struct marked marked = {.grid = {box_rows, box_columns, {0}}};
    for (int cell = 0; cell < size * size; cell++)
        for (int value = 0; value < size; value++)
            if (full.cells[cell] == value + 1 || oracle_random(seed, 100) < percent)
                marked.marks[cell] |= 1U << value;
    return marked;
}

static void assert_solves(const struct marked *marked, const uint8_t *solution)
{
    assert_true(oracle_accepts(&marked->grid, solution));
    for (int cell = 0; cell < oracle_size(&marked->grid) * oracle_size(&marked->grid); cell++)
        assert_true(marked->marks[cell] >> (solution[cell] - 1) & 1);
}

/* Solves them all in one batch, and holds each to its count. */
static void assert_counts(struct marked *puzzles, const uint64_t *counts, size_t count,
                          const char *kernel, uint64_t limit)
{
    struct record *records = test_calloc(count, sizeof *records);
    struct oracle_grid *solutions = test_calloc(count, sizeof *solutions);
    for (size_t i = 0; i < count; i++) {
        records[i] = record_of(&puzzles[i].grid, solutions[i].cells);
        records[i].puzzle.candidates = puzzles[i].marks;
    }
    const struct solve_options options = {
        .kernel = kernel_find(kernel), .limit = limit, .timeout = FOREVER};
    struct pool *pool = pool_create(2);
    assert_true(pool && solve_and_wait(pool, &options, records, count));
    pool_destroy(pool);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(records[i].result.solutions, MIN(counts[i], limit));
        assert_int_equal(records[i].result.complete, counts[i] < limit);
        if (counts[i])
            assert_solves(&puzzles[i], solutions[i].cells);
        free(records[i].result.message);
    }
    test_free(solutions);
    test_free(records);
}

TEST(marks_of_every_small_size_are_counted_in_one_batch)
{
    enum { COUNT = 240 };
    static const int boxes[][2] = {{3, 3}, {2, 2}, {3, 3}, {2, 3}, {3, 3}, {3, 4}};
    static struct marked puzzles[COUNT];
    uint64_t seed = 4, counts[COUNT], verdicts[3] = {0};
    for (size_t i = 0; i < COUNT; i++) {
        const int *box = boxes[i % COUNT_OF(boxes)];
        const unsigned others = 100 + oracle_random(&seed, box[1] < 4 ? 220 : 120);
        puzzles[i] = random_marks(&seed, box[0], box[1], others / (unsigned)(box[0] * box[1]));
        counts[i] = brute_force(&puzzles[i].grid, puzzles[i].marks, ALL_SOLUTIONS);
        verdicts[MIN(counts[i], 2)]++;
    }
    assert_true(verdicts[0] > 20 && verdicts[1] > 20 && verdicts[2] > 20);
    assert_counts(puzzles, counts, COUNT, "auto", ALL_SOLUTIONS);
    assert_counts(puzzles, counts, COUNT, "auto", 2);
    assert_counts(puzzles, counts, COUNT, "portable", 5);
}

static struct marked all_marks(void)
{
    struct marked marked = {.grid = {3, 3, {0}}};
    for (int cell = 0; cell < 81; cell++)
        marked.marks[cell] = ANY_DIGIT;
    return marked;
}

/* Three rows have their 4 in the same two columns. Branching on cells takes years to see it. */
TEST(a_contradiction_that_the_lanes_miss_is_found)
{
    struct marked marked = all_marks();
    for (int cell = 0; cell < 81; cell++)
        if (cell / 9 % 3 == 2 && cell % 9 != 4 && cell % 9 != 8)
            marked.marks[cell] ^= 1U << 3;
    assert_counts(&marked, &(uint64_t){0}, 1, "auto", 2);
}

TEST(a_long_count_of_marks_is_that_of_the_same_clues)
{
    const struct oracle_grid clues = oracle_parse(
        "1234567894567891237891234562........5........8........3........6........9........");
    struct marked marked = all_marks();
    for (int cell = 0; cell < 81; cell++)
        if (clues.cells[cell])
            marked.marks[cell] = 1U << (clues.cells[cell] - 1);
    assert_counts(&marked, &(uint64_t){6696000}, 1, "auto", ALL_SOLUTIONS);
}

static void get_wrong_solution(const struct lanes_at_work *lanes, uint64_t lane, uint8_t *cells)
{
    kernel_find("portable")->get_solution(lanes, lane, cells);
    cells[0] = cells[1];
}

TEST(a_solution_from_the_lanes_is_checked)
{
    struct kernel faulty = *kernel_find("portable");
    faulty.get_solution = get_wrong_solution;
    struct marked marked = all_marks();
    struct oracle_grid solution;
    struct record record = record_of(&marked.grid, solution.cells);
    record.puzzle.candidates = marked.marks;
    const struct solve_options options = {.kernel = &faulty, .limit = 2, .timeout = FOREVER};
    struct pool *pool = pool_create(1);
    assert_true(pool && solve_and_wait(pool, &options, &record, 1));
    pool_destroy(pool);
    assert_int_equal(record.result.status, STATUS_ERROR);
    assert_int_equal(record.result.solutions, 0);
    assert_non_null(strstr(record.result.message, "failed its check"));
    free(record.result.message);
}

struct host {
    struct search search;
    const struct marked *marked;
    uint64_t solutions;
    enum order order;
};

static enum order poll(struct search *search)
{
    return CONTAINER_OF(search, struct host, search)->order;
}

static bool found(struct search *search, const uint8_t *cells, uint64_t count)
{
    struct host *host = CONTAINER_OF(search, struct host, search);
    if (cells)
        assert_solves(host->marked, cells);
    return (host->solutions += count) < search->limit;
}

static struct host host_for(const struct marked *marked, uint64_t limit, enum order order)
{
    const struct search search = {.shape = CLASSIC_SHAPE,
                                  .branch = marked->marks,
                                  .kernel = kernel_find("auto"),
                                  .limit = limit,
                                  .poll = poll,
                                  .found = found};
    return (struct host){search, marked, 0, order};
}

/* Too hard for the brute force, so the general engine is the judge. */
TEST(nothing_is_counted_twice_whichever_trial_is_given_up)
{
    static const struct marks_budgets budgets[] = {{1, 1}, {1, 100}, {1, UINT64_MAX}, {60, 1}};
    static const uint64_t limits[] = {1, 2, ALL_SOLUTIONS};
    uint64_t seed = 6, long_searches = 0;
    for (size_t i = 0; i < 36; i++) {
        const struct marked marked = random_marks(&seed, 3, 3, 54);
        const uint64_t limit = limits[i % COUNT_OF(limits)];
        struct host judge = host_for(&marked, limit, ORDER_GO_ON);
        const enum ending ending = search_general(&judge.search);
        long_searches += judge.search.guesses > 64;
        for (size_t k = 0; k < COUNT_OF(budgets); k++) {
            struct host host = host_for(&marked, limit, ORDER_GO_ON);
            assert_int_equal(search_marks_with(&host.search, budgets[k]), ending);
            assert_int_equal(MIN(host.solutions, limit), judge.solutions);
        }
        struct host stopped = host_for(&marked, limit, ORDER_STOP);
        if (judge.search.guesses > 64)
            assert_int_equal(search_marks(&stopped.search), ENDING_STOPPED);
    }
    assert_true(long_searches > 10);
}

RUN(T(marks_of_every_small_size_are_counted_in_one_batch),
    T(a_contradiction_that_the_lanes_miss_is_found),
    T(a_long_count_of_marks_is_that_of_the_same_clues), T(a_solution_from_the_lanes_is_checked),
    T(nothing_is_counted_twice_whichever_trial_is_given_up))
