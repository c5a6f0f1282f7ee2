/* The inside of the scheduler: job.c moves pieces along, and deliver.c writes them. */
#pragma once

#include "base/sync.h"
#include "job/job.h"

/* A piece in flight. Its steps are numbered: 0 is its admission, and the task's stages follow. */
struct slot {
    struct job *job;
    struct piece *piece;
    struct task_batch batch;
    struct work next_step;
    unsigned step;
    uint64_t taken_before, taken; /* records of the source, in earlier pieces and in this one */
    struct delivery delivery;     /* its `from` is how many records have been written */
    struct tally tally;           /* of the delivery */

    /* Under the job's mutex. */
    TAILQ_ENTRY(slot) link;
    unsigned steps_passed; /* as far as ordered steps go */
    bool waits_for_older, finished;
};

TAILQ_HEAD(slots, slot);

struct job {
    struct queue queue;
    struct job_plan plan;
    const struct task_stage *stages[MAX_STAGES];
    unsigned stage_count;
    void *task_state;
    void (*done)(void *context);
    void *context;
    struct work fill, finish;
    struct allowance for_source; /* ends with the source, and so stops work on later pieces */
    _Atomic uint64_t solutions_seen;

    uint64_t pieces_filled; /* belongs to `fill` */
    uint64_t records_taken; /* this and the next belong to the piece that is being admitted */
    bool sink_begun;
    struct checkpoint written; /* this and the next belong to whoever is writing */
    uint64_t bytes_before;     /* the piece that is being written */

    pthread_mutex_t mutex; /* guards the rest */
    struct slots in_flight, spare;
    unsigned room; /* for more pieces in flight */
    bool fill_waits, writing, all_written;
    nanos started, ended, last_write;
    struct job_progress progress;
    struct job_outcome outcome;
};

/* New pieces are begun only when no piece in flight has work that is due. */
#define RANK_FILL (RANK_LAST - 1)

static inline struct slot *slot_of(struct batch *batch)
{
    return CONTAINER_OF(batch, struct slot, batch.batch);
}

/* Records the job's first failure, and cancels it. */
void job_fail(struct job *job, int error);
void job_fail_in_source(struct job *job, int error);
void job_fail_in_references(struct job *job, int error);
void job_fail_in_sink(struct job *job, int error);
/* Fails the job if the slot has run out of memory. False if the job is not to go on. */
bool slot_is_sound(struct slot *slot);

/* Writes the slot's records when their turn comes, and then reuses the slot. */
void deliver(struct slot *slot);
/* Writes what a slow batch has finished with, if its turn has come. For a batch's `advanced`. */
void deliver_finished_part(struct batch *batch);
