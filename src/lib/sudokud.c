/* The solver, and the calls that take strings in and plain structs out. */
#include <errno.h>
#include <stdio.h>

#include "job/memory.h"
#include "lib/grids.h"
#include "write/put.h"

struct sudokud *sudokud_create(unsigned threads)
{
    struct sudokud *solver = malloc(sizeof *solver);
    if (solver && (solver->pool = pool_create(MIN(threads, MAX_CPUS))))
        return solver;
    free(solver);
    return NULL;
}

void sudokud_destroy(struct sudokud *solver)
{
    if (solver)
        pool_destroy(solver->pool);
    free(solver);
}

struct results {
    char *first;
    size_t size; /* of each */
};

static void store_result(void *context, const struct record *record)
{
    const struct results *results = context;
    const struct result *result = &record->result;
    struct sudokud_result *out =
        memset(results->first + (record->origin.index - 1) * results->size, 0, results->size);
    out->status = (int32_t)public_status(result->status);
    out->complete = result->complete;
    out->solutions = result->solutions;
    out->guesses = result->guesses;
    out->seconds = seconds_of(result->time);
    if (result->solutions) /* whole vectors are written, so what follows the cells is cleared */
        memset(put_cells(out->solution, record, result->solution), 0,
               shape_cells(record->puzzle.shape) == 81 ? CELLS_SLACK : 0);
    if (result->message)
        (void)snprintf(out->message, sizeof out->message, "%s", result->message);
}

static int run_on_strings(struct pool *pool, const struct task *task, struct sudokud_grids puzzles,
                          const struct sudokud_options *given_options, struct results results)
{
    struct call_options options;
    if ((puzzles.count && (!puzzles.strings || !results.first)) ||
        results.size < FIRST_RESULT_SIZE || read_options(given_options, task, &options))
        return EINVAL;
    struct grids_reader reader = {&puzzles, .options = &options.read};
    const struct job_plan plan = {
        .source = memory_source_create(pool, puzzles.count, grids_load, &reader),
        .task = task,
        .options = options.task};
    struct job_outcome outcome;
    run_to_memory(pool, plan, store_result, &results, options.cancel, &outcome);
    return outcome.error;
}

int sudokud_solve(struct sudokud *solver, const char *const puzzles[], size_t count,
                  const struct sudokud_options *options, struct sudokud_result results[],
                  size_t result_size)
{
    return run_on_strings(pool_of(solver), &task_solve,
                          (struct sudokud_grids){count, .strings = puzzles}, options,
                          (struct results){(char *)results, result_size});
}

int sudokud_check(const char *grid, const struct sudokud_options *options,
                  struct sudokud_result *result, size_t result_size)
{
    return run_on_strings(NULL, task_named("check"), (struct sudokud_grids){1, .strings = &grid},
                          options, (struct results){(char *)result, result_size});
}

const char *sudokud_version(void)
{
    return SUDOKUD_VERSION;
}
