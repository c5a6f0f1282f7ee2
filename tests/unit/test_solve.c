/* Every engine by itself, behind the one interface. */
#include "solve/general/formula.h"
#include "support/property.h"
#include "support/unit.h"

enum { MOST_GIFTS = 4000 };

/* Stands in for the pool: asks for a branch at every poll, and searches the gifts afterwards. */
struct host {
    struct search search;
    const struct oracle_grid *puzzle;
    uint64_t solutions, polls, stop_at_poll;
    size_t gifts;
    candidates gift[MOST_GIFTS][144];
};

static enum order poll(struct search *search)
{
    struct host *host = CONTAINER_OF(search, struct host, search);
    return ++host->polls == host->stop_at_poll ? ORDER_STOP : ORDER_SHARE;
}

static bool found(struct search *search, const uint8_t *cells, uint64_t count)
{
    struct host *host = CONTAINER_OF(search, struct host, search);
    assert_true(cells ? oracle_accepts(host->puzzle, cells)
                      : host->solutions > 0 && !search->listing);
    return (host->solutions += count) < search->limit;
}

static bool give(struct search *search, const candidates *branch)
{
    struct host *host = CONTAINER_OF(search, struct host, search);
    if (host->gifts == MOST_GIFTS || search->shape.size > 12)
        return false;
    memcpy(host->gift[host->gifts++], branch, shape_cells(search->shape) * sizeof *branch);
    return true;
}

static struct host *host_for(struct oracle_grid *puzzle, candidates *branch, const char *kernel)
{
    static struct host host;
    const struct puzzle given = record_of(puzzle, NULL).puzzle;
    puzzle_candidates(&given, branch);
    memset(&host, 0, offsetof(struct host, gift));
    host.puzzle = puzzle;
    host.search = (struct search){.shape = given.shape,
                                  .branch = branch,
                                  .kernel = kernel_find(kernel),
                                  .limit = ALL_SOLUTIONS,
                                  .poll = poll,
                                  .found = found,
                                  .give = give};
    return &host;
}

/* `marks` is NULL for the clues alone. */
static uint64_t count_from(engine *search, const char *kernel, struct oracle_grid *puzzle,
                           const candidates *marks, bool listing)
{
    candidates branch[MAX_CELLS];
    struct host *host = host_for(puzzle, branch, kernel);
    if (marks)
        host->search.branch = marks;
    host->search.listing = listing;
    assert_int_equal(search(&host->search), ENDING_EXHAUSTED);
    for (size_t i = 0; i < host->gifts; i++) {
        host->search.branch = host->gift[i];
        assert_int_equal(search(&host->search), ENDING_EXHAUSTED);
    }
    return host->solutions;
}

static uint64_t count_with(engine *search, const char *kernel, struct oracle_grid puzzle,
                           bool listing)
{
    return count_from(search, kernel, &puzzle, NULL, listing);
}

static const struct {
    engine *search;
    const char *kernel;
} engines[] = {
    {search_lanes, "portable"},    {search_lanes, "auto"}, {search_general, "auto"},
    {search_backtracking, "auto"}, {search_csp, "auto"},   {search_csp_heuristics, "auto"},
};

TEST(every_engine_counts_the_table_while_giving_branches_away)
{
    static const struct {
        const char *puzzle;
        uint64_t count;
    } cases[] = {
        {EXAMPLE, 1},
        {SOLUTION, 1},
        {UNSOLVABLE, 0},
        {"12345678.........9...............................................................", 0},
        {"8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..", 1},
        {"827564391.147392.8.391287.4342856179186972543795413826453291687268347915971685432", 2},
        {HAS_847, 847},
    };
    for (size_t e = 0; e < COUNT_OF(engines); e++)
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            for (int listing = 0; listing < 2; listing++)
                assert_int_equal(count_with(engines[e].search, engines[e].kernel,
                                            oracle_parse(cases[i].puzzle), listing),
                                 cases[i].count);
}

TEST(the_lanes_count_exactly_without_reaching_every_solution)
{
    uint64_t seed = 9, all = 0;
    for (int i = 0; i < 300; i++) {
        const struct oracle_grid puzzle = oracle_puzzle(&seed, 3, 3, 46 + i % 8);
        const uint64_t count = oracle_count(&puzzle, ALL_SOLUTIONS);
        if (!oracle_clashes(&puzzle))
            assert_int_equal(count_with(search_lanes, i % 2 ? "auto" : "portable", puzzle, false),
                             count);
        all += count;
    }
    assert_true(all > 10000);
}

/* The general engine keeps every cell's candidates, where the lanes need marks beside a node. */
TEST(the_lanes_keep_to_pencil_marks)
{
    uint64_t seed = 4, all = 0;
    for (int i = 0; i < 60; i++) {
        struct oracle_grid puzzle = oracle_puzzle(&seed, 3, 3, 50 + i % 8);
        candidates marks[81];
        host_for(&puzzle, marks, "auto");
        for (int struck = 0; struck < 12; struck++) {
            candidates *cell = &marks[oracle_random(&seed, 81)];
            if (!at_most_one(*cell) || i == 0)
                *cell &= i == 0 ? 0 : ~(1U << oracle_random(&seed, 9));
        }
        const uint64_t count = count_from(search_general, "auto", &puzzle, marks, false);
        assert_int_equal(
            count_from(search_lanes, i % 2 ? "auto" : "portable", &puzzle, marks, i % 3 == 0),
            count);
        all += count;
    }
    assert_true(all > 2000);
}

TEST(the_empty_4x4_has_288_solutions)
{
    for (size_t e = 0; e < COUNT_OF(engines); e++)
        if (engines[e].search != search_lanes)
            assert_int_equal(
                count_with(engines[e].search, "auto", (struct oracle_grid){2, 2, {0}}, true), 288);
}

TEST(every_engine_stops_when_told)
{
    for (size_t e = 0; e <= COUNT_OF(engines); e++) {
        const bool local = e == COUNT_OF(engines);
        struct oracle_grid puzzle = oracle_parse(local ? UNSOLVABLE : EMPTY);
        candidates branch[MAX_CELLS];
        struct host *host = host_for(&puzzle, branch, local ? "auto" : engines[e].kernel);
        host->stop_at_poll = 5;
        assert_int_equal((local ? search_local : engines[e].search)(&host->search), ENDING_STOPPED);
        assert_int_equal(host->polls, 5);
    }
}

TEST(local_search_finds_a_solution_in_every_small_shape)
{
    static const int boxes[][2] = {{2, 2}, {2, 3}, {3, 2}, {2, 4}, {3, 3}, {3, 4}};
    uint64_t seed = 5;
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        const int size = boxes[i][0] * boxes[i][1];
        struct oracle_grid puzzle;
        do
            puzzle = oracle_puzzle(&seed, boxes[i][0], boxes[i][1], size * size / 3);
        while (!oracle_count(&puzzle, 1));
        candidates branch[MAX_CELLS];
        struct host *host = host_for(&puzzle, branch, "auto");
        assert_int_equal(search_local(&host->search), ENDING_STOPPED);
        assert_int_equal(host->solutions, 1);
    }
}

TEST(sat_reports_all_solutions_or_none)
{
    static struct cover cover;
    uint64_t seed = 9, exhausted = 0, plentiful = 0;
    for (int trial = 0; trial < 150; trial++) {
        struct oracle_grid puzzle = oracle_puzzle(&seed, 3, 3, 50 + trial % 8);
        candidates branch[MAX_CELLS], cover_state[MAX_CONSTRAINTS];
        uint8_t sample[MAX_CELLS] = {0};
        struct host *host = host_for(&puzzle, branch, "auto");
        cover_init(&cover, CLASSIC_SHAPE);
        cover_load(&cover, cover_state, branch);
        if (cover_propagate(&cover, cover_state) != NO_CONFLICT) {
            assert_int_equal(oracle_count(&puzzle, 1), 0);
        } else if (formula_search(&host->search, &cover, cover_state, sample) ==
                   FORMULA_EXHAUSTED) {
            assert_int_equal(host->solutions, oracle_count(&puzzle, ALL_SOLUTIONS));
            exhausted++;
        } else {
            assert_true(host->solutions == 0 && oracle_accepts(&puzzle, sample));
            plentiful++;
        }
    }
    assert_true(exhausted > 10 && plentiful > 10);
}

static enum ending search_general_eagerly(struct search *search)
{
    return search_general_with(search,
                               (struct budgets){.restart = 4, .growth_divisor = 4, .sat = 1});
}

TEST(counts_stay_exact_when_sat_takes_over_all_the_time)
{
    uint64_t seed = 3;
    for (int trial = 0; trial < 40; trial++) {
        struct oracle_grid puzzle = trial ? oracle_puzzle(&seed, 3, 3, 55) : oracle_parse(HAS_847);
        if (!oracle_clashes(&puzzle))
            assert_int_equal(count_with(search_general_eagerly, "auto", puzzle, true),
                             oracle_count(&puzzle, ALL_SOLUTIONS));
    }
}

RUN(T(every_engine_counts_the_table_while_giving_branches_away),
    T(the_lanes_count_exactly_without_reaching_every_solution), T(the_lanes_keep_to_pencil_marks),
    T(the_empty_4x4_has_288_solutions), T(every_engine_stops_when_told),
    T(local_search_finds_a_solution_in_every_small_shape), T(sat_reports_all_solutions_or_none),
    T(counts_stay_exact_when_sat_takes_over_all_the_time))
