/*
 * A task is what is done to each puzzle. It declares what it accepts, what its results hold, and
 * the stages that a batch of records goes through. The stages are run for it, so that every task
 * takes turns with other jobs, keeps to the timeout and shows its progress.
 */
#pragma once

#include "drive/solve.h"
#include "generate/draft.h"
#include "grid/added_rules.h"
#include "grid/records.h"
#include "write/schema.h"

struct task_options {
    struct solve_options solve;
    added_rules rules;      /* given to every puzzle */
    bool list;              /* write every solution */
    bool all;               /* go on past the first step, or the first record */
    uint8_t max_rating;     /* in tenths; 0 for none */
    uint64_t copies;        /* of each puzzle that is shuffled */
    enum symmetry symmetry; /* of the clues that are taken out together */
    size_t pictured;  /* so many records will be drawn, with captions; 0 in a format of text */
    bool levels_only; /* those captions show no more of a rating than its level */
};

/* A batch, as a task's stages see it. */
struct task_batch {
    struct batch batch;      /* a stage may set its `out_of_memory` */
    struct records *records; /* those of the batch, and memory that lasts as long as they do */
    const struct task_options *options;
    void *state;             /* the task's own, for the whole job */
    uint64_t records_before; /* in this job */

    /* The rest belongs to task/run.c. */
    const struct task_stage *stage;
    struct text room;
    size_t detailed; /* records that have details in `room` */
};

enum stage_kind {
    STAGE_NONE,
    /* Solves the pending records, with `options->solve`. Any `each` explains the first few that
     * have no solution, with a turn that has no timeout. */
    STAGE_SOLVE,
    /* Calls `each` for the records that `wants` them, on many threads. */
    STAGE_EACH,
    /* Calls `whole` once, with a turn that has no timeout. */
    STAGE_WHOLE,
    /* The same, for one batch at a time in the input's order. As the last, it may drop records. */
    STAGE_IN_ORDER,
};

struct task_stage {
    enum stage_kind kind;
    bool (*applies)(const struct task_options *options); /* NULL for always */
    bool (*wants)(const struct record *record);
    /* The turn ends at the timeout. Returning false then makes the record a `timeout`. */
    bool (*each)(struct task_batch *batch, struct record *record, struct turn *turn);
    void (*whole)(struct task_batch *batch, struct turn *turn);
};

/* Any other puzzle is made an error before the first stage. All zero means classic, in any size. */
struct acceptance {
    uint8_t only_size;
    bool candidates, rules;
};

enum { MAX_STAGES = 6 };

struct task {
    const char *name;
    const char *summary, *example; /* for --help */
    const char *settings;          /* those that act on it, beyond reading and writing */
    struct acceptance accepts;
    struct schema schema;
    /* After the last, no record may be pending. */
    struct task_stage stages[MAX_STAGES];

    /* The rest is optional. */
    uint64_t limit; /* of solutions, in place of `max_solutions` */
    /* How many times each record is taken; `origin.copy` tells them apart. */
    uint32_t (*copies)(const struct task_options *options);
    /* Whether its results depend on the seed, of which the user is then told. */
    bool (*uses_seed)(const struct task_options *options);
    bool grades;            /* so the user is told which answer column is taken */
    bool carries_reference; /* the input's own solution becomes the result's */
    bool first_unless_all;  /* it takes only the first record, unless `all` is set */
    /* A format of its own, in place of those for people. */
    const struct format *(*plain_format)(const struct task_options *options);
    /* Each record's `result.details` points to so many zeroed bytes. */
    size_t details_bytes;
    void (*free_details)(void *details);
    /* Zeroed at the start. A job with such a memory of its records cannot be resumed. */
    size_t state_bytes;
    void (*free_state)(void *state);
    /* Sees the records of the `against` files, before any stage. False if memory has run out. */
    bool (*study)(void *state, const struct records *records, struct turn *turn);
    /* Says in a few words what it has done, where the totals of its results cannot. */
    void (*summarize)(const void *state, struct text *out);
};

static inline bool always(const struct task_options *options)
{
    (void)options;
    return true;
}

static inline bool is_pictured(const struct task_options *options)
{
    return options->pictured > 0;
}

/* Ends with a NULL. */
extern const struct task *const tasks[];
/* Those that are chosen by more than their names. */
extern const struct task task_solve, task_count, task_rate;
