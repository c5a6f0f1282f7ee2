#include "job/review.h"

#include "grid/records.h"
#include "rate/rate.h"

/* Enough questions to keep the lanes full. */
enum { PROBES = 2048 };

/* Puzzles with one clue taken out: if one is still unique, that clue was not needed. */
struct probes {
    size_t count;
    struct record records[PROBES];
    struct record *original[PROBES];
    uint8_t cells[PROBES][81 + CELLS_SLACK], unread_solution[81 + CELLS_SLACK];
};

static bool is_unique_9x9(const struct record *record)
{
    return record->result.status == STATUS_UNIQUE && puzzle_is_classic_9x9(&record->puzzle);
}

static bool ask(struct probes *probes, struct batch *batch, struct worker *worker)
{
    const bool asked =
        solve_here(worker, batch->queue, batch->options->kernel, 2, probes->records, probes->count);
    for (size_t i = 0; i < probes->count; i++)
        if (probes->records[i].result.status == STATUS_UNIQUE)
            probes->original[i]->result.rating->minimal = false;
    probes->count = 0;
    return asked;
}

/* Takes every fourth cell, so that most puzzles with a clue to spare are spared the later
 * questions. */
static void add_probes(struct probes *probes, struct record *record, unsigned first_cell)
{
    for (unsigned cell = first_cell; cell < 81; cell += 4) {
        if (!record->puzzle.cells[cell])
            continue;
        uint8_t *cells = probes->cells[probes->count];
        memcpy(cells, record->puzzle.cells, 81);
        cells[cell] = 0;
        probes->original[probes->count] = record;
        probes->records[probes->count++] =
            (struct record){.puzzle.cells = cells,
                            .result.solution = probes->unread_solution,
                            .puzzle.shape = record->puzzle.shape,
                            .result.status = STATUS_PENDING};
    }
}

static bool find_minimal(struct batch *batch, struct records *owner, struct worker *worker)
{
    struct probes *probes = malloc(sizeof *probes);
    if (!probes)
        return false;
    probes->count = 0;
    struct record *end = batch->records + batch->count;
    for (struct record *record = batch->records; record < end; record++)
        if (is_unique_9x9(record) &&
            (record->result.rating = records_take(owner, sizeof(struct rating))))
            *record->result.rating = (struct rating){.minimal = true};
    bool good = true;
    for (unsigned first_cell = 0; first_cell < 4; first_cell++) {
        for (struct record *record = batch->records; record < end; record++) {
            if (record->result.rating && record->result.rating->minimal)
                add_probes(probes, record, first_cell);
            if (probes->count + 81 > PROBES)
                good &= ask(probes, batch, worker);
        }
        good &= ask(probes, batch, worker);
    }
    free(probes);
    return good;
}

static bool has_rating(const struct record *record)
{
    return record->result.rating != NULL;
}

static void rate(struct batch *batch, struct record *record, struct worker *worker)
{
    (void)batch, (void)worker;
    const nanos started = clock_now();
    const bool minimal = record->result.rating->minimal;
    *record->result.rating = rate_puzzle(record->puzzle.cells, record->result.solution);
    record->result.rating->minimal = minimal;
    record->result.time += clock_now() - started;
}

void review_with_ratings(struct batch *batch, struct records *owner, struct worker *worker)
{
    if (!find_minimal(batch, owner, worker) || owner->failed)
        batch->out_of_memory = true;
    batch_visit(batch, has_rating, rate);
}

static void hint(struct batch *batch, struct record *record, bool all)
{
    struct text steps = {0};
    write_hints(record->puzzle.cells, record->result.solution, all, &steps);
    record_explain(record, "%s", text_string(&steps));
    if (steps.failed || !record->result.message)
        batch->out_of_memory = true;
    text_free(&steps);
}

static void hint_next(struct batch *batch, struct record *record, struct worker *worker)
{
    (void)worker;
    hint(batch, record, false);
}

static void hint_all(struct batch *batch, struct record *record, struct worker *worker)
{
    (void)worker;
    hint(batch, record, true);
}

void review_with_hints(struct batch *batch, bool all)
{
    for (struct record *record = batch->records; record < batch->records + batch->count; record++)
        if (record->result.status == STATUS_MULTIPLE)
            record_explain(record, "there is no hint for a puzzle with more than one solution");
    batch_visit(batch, is_unique_9x9, all ? hint_all : hint_next);
}

void refuse_other_sizes(struct batch *batch, const char *task)
{
    for (struct record *record = batch->records; record < batch->records + batch->count; record++)
        if (record->result.status == STATUS_PENDING && record->puzzle.shape.size != 9)
            record_reject(record, record->origin.line,
                          "%s is for 9x9 puzzles only, and this is %ux%u", task,
                          record->puzzle.shape.size, record->puzzle.shape.size);
}
