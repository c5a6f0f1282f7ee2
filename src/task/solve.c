/* Solving and counting, which differ only in how many solutions they look for by default. */
#include "task/rate.h"
#include "task/typo.h"

static bool searches_locally(const struct task_options *options)
{
    return options->solve.method == METHOD_LOCAL_SEARCH;
}

#define SOLVING                                                                                    \
    .settings = "kernel method max_solutions timeout seed list", .uses_seed = searches_locally,    \
    .accepts = {.candidates = true, .rules = true}, .schema = {.counts = true},                    \
    .stages = {                                                                                    \
        {.kind = STAGE_SOLVE, .each = name_typo},                                                  \
        {.kind = STAGE_WHOLE, .applies = is_pictured, .whole = choose_for_rating},                 \
        {.kind = STAGE_EACH, .applies = is_pictured, .wants = is_rated, .each = rate_for_caption}, \
    }

const struct task task_solve = {
    .name = "solve",
    .summary = "Solve puzzles, and prove whether each solution is the only one",
    .example = "sudokud solve input.txt -o output.txt",
    SOLVING,
};

const struct task task_count = {
    .name = "count",
    .summary = "Count each puzzle's solutions",
    .example = "sudokud count --timeout 10m input.txt",
    SOLVING,
};
