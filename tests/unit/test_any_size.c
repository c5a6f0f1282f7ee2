/* The rules for any size, tried on 9x9 beside the rules that are written for it. */
#include "job/generate_source.h"
#include "job/memory.h"
#include "rate/any_size/any_size.h"
#include "support/unit.h"

enum { PUZZLES = 600 };

static struct assessment own[PUZZLES], general[PUZZLES];

static void assess_both_ways(void *context, const struct record *record)
{
    (void)context;
    const size_t i = record->origin.index - 1;
    own[i] = assess_puzzle(record->puzzle.cells, record->result.solution, 39, NULL);
    general[i] = assess_any_size(&record->puzzle, record->result.solution, NO_CEILING, NULL);
}

TEST(the_ratings_agree_where_the_techniques_are_the_same)
{
    struct request request = DEFAULT_REQUEST;
    request.count = PUZZLES;
    const struct solve_options options = {.kernel = kernel_find("auto"), .timeout = FOREVER};
    struct pool *pool = pool_create(2);
    struct job_outcome outcome;
    run_to_memory(pool,
                  (struct job_plan){generate_source_create(&request, &options), .task = &task_bare},
                  assess_both_ways, NULL, NULL, &outcome);
    pool_destroy(pool);
    assert_int_equal(outcome.error, 0);
    technique_set seen = 0;
    for (size_t i = 0; i < PUZZLES; i++) {
        if (own[i].halt == NOT_HALTED)
            assert_int_equal(general[i].rating.tenths, own[i].rating.tenths);
        else
            assert_in_range(general[i].rating.tenths, 40, TRIAL_TENTHS);
        seen |= general[i].used;
    }
    assert_in_range(__builtin_popcountll(seen), 14, 20);
}

RUN(T(the_ratings_agree_where_the_techniques_are_the_same))
