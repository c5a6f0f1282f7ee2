/* The public interface: strings in, plain structs out. */
#include <errno.h>
#include <stdio.h>

#include "job/check.h"
#include "pool/wait.h"
#include "read/symbols.h"

#pragma GCC visibility push(default)
#include "sudokud.h"
#pragma GCC visibility pop

/* Puzzles are taken so many at a time, so that memory does not grow with a batch. */
enum { PUZZLES_AT_A_TIME = 1 << 15, DEFAULT_TIMEOUT_MS = 60000 };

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
    record->result.solution =
        arena_take(&records->arena, shape_cells(record->puzzle.shape) + CELLS_SLACK);
    records->failed |= !record->result.solution;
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

int sudokud_solve(struct sudokud *solver, const char *const puzzles[], size_t count,
                  const struct sudokud_options *options, struct sudokud_result results[],
                  size_t result_size)
{
    struct solve_options solve;
    struct shape box;
    if (!solver || (count && (!puzzles || !results)) || result_size < FIRST_RESULT_SIZE ||
        !read_options(options, &solve, &box))
        return EINVAL;
    struct records records = {0};
    bool good = true;
    for (size_t first = 0; good && first < count; first += PUZZLES_AT_A_TIME) {
        records_clear(&records);
        for (size_t i = first; i < MIN(count, first + PUZZLES_AT_A_TIME); i++)
            add_puzzle(&records, puzzles[i], box);
        good =
            !records.failed && solve_and_wait(solver->pool, &solve, records.items, records.count);
        for (size_t i = 0; good && i < records.count; i++)
            write_result(&records.items[i], (char *)results + (first + i) * result_size,
                         result_size);
    }
    records_free(&records);
    return good ? 0 : ENOMEM;
}

int sudokud_check(const char *grid, const struct sudokud_options *options,
                  struct sudokud_result *result, size_t result_size)
{
    struct solve_options unused;
    struct shape box;
    if (!result || result_size < FIRST_RESULT_SIZE || !read_options(options, &unused, &box))
        return EINVAL;
    struct records records = {0};
    add_puzzle(&records, grid, box);
    const bool good = !records.failed;
    if (good) {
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
