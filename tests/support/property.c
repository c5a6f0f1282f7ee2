#include "support/property.h"

#include <inttypes.h>
#include <stdio.h>

#include "job/memory.h"

struct record record_of(struct oracle_grid *puzzle, uint8_t *solution)
{
    return (struct record){
        .puzzle.cells = puzzle->cells,
        .result.solution = solution,
        .puzzle.shape = shape_of_box((unsigned)puzzle->box_rows, (unsigned)puzzle->box_columns),
        .result.status = STATUS_PENDING,
    };
}

static void load(void *context, size_t number, struct records *records)
{
    *records_add(records, 0, FORM_LINE) = ((struct record *)context)[number];
}

static void store(void *context, const struct record *record)
{
    struct result *result = &((struct record *)context)[record->origin.index - 1].result;
    *result = record->result;
    result->message = result->message ? strdup(result->message) : NULL;
}

bool solve_and_wait(struct pool *pool, const struct solve_options *options, struct record *records,
                    size_t count)
{
    const struct job_plan plan = {.source = memory_source_create(pool, count, load, records),
                                  .task = &task_solve,
                                  .options.solve = *options};
    struct job_outcome outcome;
    run_to_memory(pool, plan, store, records, NULL, &outcome);
    return !outcome.error;
}

static bool agrees(const struct oracle_grid *puzzle, const struct record *record, uint64_t limit)
{
    const uint64_t count = oracle_count(puzzle, limit);
    const bool full = !memchr(puzzle->cells, 0, shape_cells(record->puzzle.shape));
    const enum status status = oracle_clashes(puzzle) ? STATUS_INVALID
                               : count == 0           ? STATUS_UNSOLVABLE
                               : count > 1            ? STATUS_MULTIPLE
                               : limit > 1 || full    ? STATUS_UNIQUE
                                                      : STATUS_SOLVED;
    return record->result.status == status && record->result.solutions == count &&
           record->result.complete == (count < limit || full) &&
           (count == 0 || oracle_accepts(puzzle, record->result.solution));
}

int count_disagreements(struct oracle_grid *puzzles, size_t count, struct solve_options options,
                        unsigned threads)
{
    struct record *records = calloc(count, sizeof *records);
    struct oracle_grid *solutions = calloc(count, sizeof *solutions);
    struct pool *pool = pool_create(threads);
    if (!records || !solutions || !pool)
        abort();
    for (size_t i = 0; i < count; i++)
        records[i] = record_of(&puzzles[i], solutions[i].cells);
    options.timeout = FOREVER;
    int wrong = !solve_and_wait(pool, &options, records, count);
    for (size_t i = 0; i < count; i++) {
        if (!agrees(&puzzles[i], &records[i], options.limit)) {
            printf("puzzle %zu of size %u, %s on %s with %u threads, limit %" PRIu64
                   ": %s, %" PRIu64 " solutions\n",
                   i, records[i].puzzle.shape.size, method_names[options.method],
                   options.kernel->name, threads, options.limit,
                   status_names[records[i].result.status].text, records[i].result.solutions);
            wrong++;
        }
        free(records[i].result.message);
    }
    pool_destroy(pool);
    free(solutions);
    free(records);
    return wrong;
}

int count_random_disagreements(struct shape shape, int least, int most, size_t count,
                               struct solve_options options, unsigned threads)
{
    uint64_t seed = options.seed;
    struct oracle_grid *puzzles = calloc(count, sizeof *puzzles);
    if (!puzzles)
        abort();
    for (size_t i = 0; i < count; i++)
        puzzles[i] = oracle_puzzle(&seed, shape.box_rows, shape.box_columns,
                                   least + (int)oracle_random(&seed, (unsigned)(most - least + 1)));
    const int wrong = count_disagreements(puzzles, count, options, threads);
    free(puzzles);
    return wrong;
}
