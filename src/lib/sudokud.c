/* The solver, and the calls that take strings in and plain structs out. */
#include <errno.h>
#include <stdio.h>

#include "job/memory.h"
#include "lib/grids.h"
#include "task/check.h"
#include "write/put.h"

/* The size that it had in the first release; no caller has a smaller one. */
#define FIRST_RESULT_SIZE \
    (offsetof(struct sudokud_result, message) + sizeof((struct sudokud_result){0}.message))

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

int sudokud_solve(struct sudokud *solver, const char *const puzzles[], size_t count,
                  const struct sudokud_options *given_options, struct sudokud_result results[],
                  size_t result_size)
{
    struct call_options options;
    if (!solver || (count && (!puzzles || !results)) || result_size < FIRST_RESULT_SIZE ||
        read_options(given_options, &options))
        return EINVAL;
    struct grids_reader reader = {&(struct sudokud_grids){count, .strings = puzzles},
                                  .options = &options};
    const struct job_plan plan = {
        .source = memory_source_create(solver->pool, count, grids_load, &reader),
        .task = &task_solve,
        .options = options.task};
    struct job_outcome outcome;
    run_to_memory(solver->pool, plan, store_result, &(struct results){(char *)results, result_size},
                  options.cancel, &outcome);
    return outcome.error;
}

int sudokud_check(const char *grid, const struct sudokud_options *given_options,
                  struct sudokud_result *result, size_t result_size)
{
    struct call_options options;
    if (!result || result_size < FIRST_RESULT_SIZE || read_options(given_options, &options))
        return EINVAL;
    struct records records = {0};
    uint8_t solution[MAX_CELLS + CELLS_SLACK];
    grids_load(
        &(struct grids_reader){&(struct sudokud_grids){1, .strings = &grid}, .options = &options},
        0, &records);
    const bool good = !records.failed;
    if (good) {
        records.items->origin.index = 1;
        records.items->result.solution = solution;
        check_record(records.items);
        store_result(&(struct results){(char *)result, result_size}, records.items);
    }
    records_free(&records);
    return good ? 0 : ENOMEM;
}

const char *sudokud_version(void)
{
    return SUDOKUD_VERSION;
}
