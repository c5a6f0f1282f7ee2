/* The public interface: strings in, plain structs out. */
#include <errno.h>
#include <stdio.h>

#include "job/memory.h"
#include "read/cells.h"
#include "task/check.h"

#pragma GCC visibility push(default)
#include "sudokud.h"
#pragma GCC visibility pop

enum { DEFAULT_TIMEOUT_MS = 60000 };

/* The sizes that the structs had in the first release; no caller has smaller ones. */
#define FIRST_OPTIONS_SIZE (offsetof(struct sudokud_options, box_columns) + sizeof(uint32_t))
#define FIRST_RESULT_SIZE \
    (offsetof(struct sudokud_result, message) + sizeof((struct sudokud_result){0}.message))

struct sudokud {
    struct pool *pool;
};

static const enum status statuses[] = {
    [SUDOKUD_UNIQUE] = STATUS_UNIQUE,     [SUDOKUD_MULTIPLE] = STATUS_MULTIPLE,
    [SUDOKUD_SOLVED] = STATUS_SOLVED,     [SUDOKUD_UNSOLVABLE] = STATUS_UNSOLVABLE,
    [SUDOKUD_INVALID] = STATUS_INVALID,   [SUDOKUD_TIMEOUT] = STATUS_TIMEOUT,
    [SUDOKUD_ERROR] = STATUS_ERROR,       [SUDOKUD_VALID] = STATUS_VALID,
    [SUDOKUD_COMPLETE] = STATUS_COMPLETE,
};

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

/* A newer caller's extra fields are accepted as long as it has left them at 0. */
static bool read_options(const struct sudokud_options *given, struct solve_options *options,
                         struct shape *box)
{
    struct sudokud_options known = {0};
    if (given && given->size < FIRST_OPTIONS_SIZE)
        return false;
    if (given)
        memcpy(&known, given, MIN(given->size, sizeof known));
    for (size_t i = sizeof known; i < known.size; i++)
        if (((const char *)given)[i])
            return false;
    const uint64_t timeout = known.timeout_ms ? known.timeout_ms : DEFAULT_TIMEOUT_MS;
    *options = (struct solve_options){
        .kernel = kernel_find("auto"),
        .limit = known.max_solutions ? known.max_solutions : 2,
        .timeout = timeout < FOREVER / MILLISECOND ? (nanos)timeout * MILLISECOND : FOREVER,
    };
    *box = shape_of_box(known.box_rows, known.box_columns);
    return box->size || (known.box_rows == 0 && known.box_columns == 0);
}

static void add_puzzle(struct records *records, const char *text, struct shape box)
{
    struct record *record = records_add(records, 0, FORM_LINE);
    const struct span cells =
        records_keep(records, span_trim(span_of(text ? text : ""), " \t\r\n"));
    if (cells.data)
        packed_to_puzzle((char *)cells.data, cells.length, box, record, records);
}

static void write_result(const struct record *record, void *out, size_t size)
{
    struct sudokud_result result = {
        .complete = record->result.complete,
        .solutions = record->result.solutions,
        .guesses = record->result.guesses,
        .seconds = seconds_of(record->result.time),
    };
    while (statuses[result.status] != record->result.status)
        result.status++;
    for (unsigned cell = 0; record->result.solutions && cell < shape_cells(record->puzzle.shape);
         cell++)
        result.solution[cell] = symbol_for(record->puzzle.alphabet, record->result.solution[cell]);
    if (record->result.message)
        (void)snprintf(result.message, sizeof result.message, "%s", record->result.message);
    memcpy(out, &result, MIN(size, sizeof result));
    if (size > sizeof result)
        memset((char *)out + sizeof result, 0, size - sizeof result);
}

struct call {
    const char *const *puzzles;
    struct shape box;
    char *results;
    size_t result_size;
};

static void load(void *context, size_t number, struct records *records)
{
    const struct call *call = context;
    add_puzzle(records, call->puzzles[number], call->box);
}

static void store(void *context, const struct record *record)
{
    const struct call *call = context;
    write_result(record, call->results + (record->origin.index - 1) * call->result_size,
                 call->result_size);
}

int sudokud_solve(struct sudokud *solver, const char *const puzzles[], size_t count,
                  const struct sudokud_options *options, struct sudokud_result results[],
                  size_t result_size)
{
    struct solve_options solve;
    struct shape box;
    if (!solver || (count && (!puzzles || !results)) || result_size < FIRST_RESULT_SIZE ||
        !read_options(options, &solve, &box))
        return EINVAL;
    struct call call = {puzzles, box, (char *)results, result_size};
    return run_in_memory(solver->pool, &task_solve, &(struct task_options){.solve = solve},
                         &(struct memory){count, load, store, &call});
}

int sudokud_check(const char *grid, const struct sudokud_options *options,
                  struct sudokud_result *result, size_t result_size)
{
    struct solve_options unused;
    struct shape box;
    if (!result || result_size < FIRST_RESULT_SIZE || !read_options(options, &unused, &box))
        return EINVAL;
    struct records records = {0};
    uint8_t solution[MAX_CELLS + CELLS_SLACK];
    add_puzzle(&records, grid, box);
    const bool good = !records.failed;
    if (good) {
        records.items->result.solution = solution;
        check_record(records.items);
        write_result(records.items, result, result_size);
    }
    records_free(&records);
    return good ? 0 : ENOMEM;
}

const char *sudokud_status_name(int status)
{
    return status >= 0 && (size_t)status < COUNT_OF(statuses) ? status_names[statuses[status]].text
                                                              : NULL;
}

const char *sudokud_version(void)
{
    return SUDOKUD_VERSION;
}
