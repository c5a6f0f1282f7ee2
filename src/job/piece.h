/* The inside of a job, shared by its three stages: intake.c, work.c and output.c. */
#pragma once

#include "base/sync.h"
#include "job/job.h"

/* A chunk on its way through a job. */
struct piece {
    STAILQ_ENTRY(piece) link;
    struct job *job;
    struct chunk chunk;
    struct page page; /* the chunk's records that are this job's to do */
    struct batch batch;
    struct task follow_up; /* for what comes after solving */
    struct text solutions, out;
    struct tally tally;
    uint64_t bytes_read; /* by the job, up to this piece's end */
    bool first, last, ready;
    bool more_at_hand; /* another piece follows, and does not depend on a pipe */
};

STAILQ_HEAD(pieces, piece);

/* Touched only by the one reading task. */
struct intake {
    struct task task;
    const struct job_input *input, *inputs_end;
    struct reader *reader;
    int fd;
    bool begun;
    bool counting;              /* a shard's first pass, which finds how many records there are */
    uint64_t records, from, to; /* read so far; the job's own are [from, to) */
    uint64_t earlier_bytes;
};

struct job {
    struct queue queue;
    struct job_options options;
    struct report report; /* settled by the first piece */
    int output;
    void (*done)(void *context);
    void *context;
    struct intake intake;
    _Atomic uint64_t solutions_seen;

    /* For whoever is writing. */
    uint64_t written;
    struct text held_back;
    struct records pictured; /* kept for a format that is written whole, at the end */

    pthread_mutex_t mutex; /* guards the rest */
    struct pieces in_flight, spare;
    unsigned room; /* for more pieces in flight */
    bool intake_waits, writing;
    nanos started, ended;
    struct job_progress progress;
    struct job_outcome outcome;
};

/* Records the job's first failure, and cancels it. */
void job_fail(struct job *job, int error, bool in_writing, const char *file);

void intake_run(struct task *task, struct worker *worker);
void intake_close(struct intake *intake);
/* Does the job's task on a piece, and then calls output_piece(), perhaps later and elsewhere. */
void work_on_piece(struct piece *piece, struct worker *worker);
void output_piece(struct piece *piece);
/* Writes what the piece has so far. Only for the piece whose turn it is. */
void output_flush(struct piece *piece);
