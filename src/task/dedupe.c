/* Keeps the first puzzle of each class. Forms are found on all threads, and compared in order. */
#include <inttypes.h>

#include "symmetry/canon.h"
#include "symmetry/classes.h"
#include "task/unsolved.h"

enum { LOOK_AHEAD = 8, RECORDS_IN_PART = 64 };

struct sieve {
    struct class_set classes;
    uint32_t excluded; /* the classes of the `against` files, which are numbered first */
    uint64_t duplicates, leaks, unjudged;
};

/* Returns whether the clues clash. */
static bool find_key(const struct puzzle *puzzle, struct class_key *key)
{
    uint8_t form[81];
    const bool clashes = canonical_form(puzzle->cells, form).clashes;
    *key = class_key_of(form);
    return clashes;
}

struct excluded {
    const struct records *records;
    struct class_key *keys;
};

/* No other puzzle can be in the class of one that this task accepts. */
static bool has_class(const struct record *record)
{
    return puzzle_is_classic_9x9(&record->puzzle);
}

static void find_excluded_keys(void *context, size_t part, struct turn *turn)
{
    const struct excluded *excluded = context;
    const size_t end = MIN((part + 1) * RECORDS_IN_PART, excluded->records->count);
    bool goes_on = turn_goes_on(turn);
    for (size_t i = part * RECORDS_IN_PART; i < end && goes_on; i++) {
        const struct record *record = &excluded->records->items[i];
        if (has_class(record) && find_key(&record->puzzle, &excluded->keys[i]))
            goes_on = turn_goes_on(turn);
    }
}

static bool exclude(void *state, const struct records *records, struct turn *turn)
{
    struct sieve *sieve = state;
    struct excluded excluded = {records, calloc(records->count + 1, sizeof *excluded.keys)};
    bool has_memory = excluded.keys;
    if (has_memory)
        turn_spread(turn, howmany(records->count, RECORDS_IN_PART), find_excluded_keys, &excluded);
    uint32_t number;
    for (size_t i = 0; i < records->count && has_memory; i++)
        if (has_class(&records->items[i]))
            has_memory =
                class_set_add(&sieve->classes, &excluded.keys[i], &number) != CLASS_NO_MEMORY;
    sieve->excluded = sieve->classes.count;
    free(excluded.keys);
    return has_memory;
}

static void classify(struct task_batch *batch, struct record *record)
{
    (void)batch;
    carry_reference(record);
    judge_clues(record, find_key(&record->puzzle, record->result.details));
}

static void classify_all(struct task_batch *batch, struct turn *turn)
{
    visit_quickly(batch, turn, classify);
}

static bool passes(struct task_batch *batch, const struct record *record)
{
    struct sieve *sieve = batch->state;
    if (record->origin.omitted && !record->result.holds_anyway) {
        sieve->unjudged++; /* equal clues do not make it the same puzzle as another */
        return true;
    }
    uint32_t number;
    const enum class_added added = class_set_add(&sieve->classes, record->result.details, &number);
    if (added == CLASS_NO_MEMORY)
        batch->batch.out_of_memory = true;
    else if (added == CLASS_KNOWN && number < sieve->excluded)
        sieve->leaks++;
    else if (added == CLASS_KNOWN)
        sieve->duplicates++;
    return added == CLASS_NEW;
}

static void sift(struct task_batch *batch, struct turn *turn)
{
    (void)turn;
    const struct sieve *sieve = batch->state;
    struct record *records = batch->records->items;
    const size_t count = batch->records->count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count)
            class_set_prefetch(&sieve->classes, records[i + LOOK_AHEAD].result.details);
        if (records[i].result.status == STATUS_ERROR || passes(batch, &records[i]))
            records[kept++] = records[i];
        else
            free(records[i].result.message);
    }
    batch->records->count = kept;
}

static void summarize(const void *state, struct text *out)
{
    const struct sieve *sieve = state;
    text_format(out, "%" PRIu64 " kept, %" PRIu64 " duplicate%s removed",
                sieve->classes.count - sieve->excluded + sieve->unjudged, sieve->duplicates,
                sieve->duplicates == 1 ? "" : "s");
    if (sieve->excluded)
        text_format(out, ", %" PRIu64 " removed for being in an 'against' file", sieve->leaks);
}

static void free_sieve(void *state)
{
    class_set_free(&((struct sieve *)state)->classes);
}

const struct task task_dedupe = {
    .name = "dedupe",
    .summary = "Keep only the first of 9x9 puzzles that are the same up to symmetry",
    .example = "sudokud dedupe train.txt --against test.txt -o clean.txt",
    .settings = "against",
    .accepts = {.only_size = 9},
    .schema = {.bare_grid = clues_unless_error, .passes_lines_on = true},
    .stages = {{.kind = STAGE_WHOLE, .whole = classify_all},
               {.kind = STAGE_IN_ORDER, .whole = sift}},
    .carries_reference = true,
    .details_bytes = sizeof(struct class_key),
    .state_bytes = sizeof(struct sieve),
    .free_state = free_sieve,
    .study = exclude,
    .summarize = summarize,
};
