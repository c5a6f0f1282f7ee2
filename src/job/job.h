/* One result from its inputs: read in chunks, worked on by the pool, written in order. */
#pragma once

#include "pool/batch.h"
#include "read/reader.h"
#include "write/report.h"

enum task_kind { TASK_SOLVE, TASK_COUNT, TASK_CHECK, TASK_RATE, TASK_HINT };

/* By enum task_kind, with a NULL after the last. */
extern const char *const task_names[];

/* The part-th of `parts` equal runs of records, from 1. `parts` is 0 for the whole input. */
struct shard {
    uint32_t part, parts;
};

struct job_options {
    enum task_kind task;
    enum format format;
    struct solve_options solve;
    struct read_options read;
    bool all_hints;     /* the whole path, not just the next step */
    bool conceal;       /* leave the solution out of a picture */
    bool list;          /* write every solution, in lines */
    struct shard shard; /* needs one input, and a seekable one */
};

struct job_input {
    const char *name;
    int fd;                /* stays open; -1 to have the job open `name` */
    const char *complaint; /* if set, the input is not read, and this is its one error */
};

struct job_progress {
    uint64_t bytes, records; /* whose results have been written */
    uint64_t solutions;      /* found by long searches */
};

struct job_outcome {
    int error;       /* an errno value, or 0; ECANCELED after job_cancel() */
    bool in_writing; /* else the error belongs to `file`, or to no file if that is NULL */
    const char *file;
    enum format format;
    struct tally tally;
};

struct job;

/*
 * The inputs and the output must stay until `done` has been called, which may happen on any thread
 * and before this returns. NULL if memory has run out.
 */
struct job *job_start(struct pool *pool, const struct job_options *options,
                      const struct job_input *inputs, size_t input_count, int output,
                      void (*done)(void *context), void *context);
void job_cancel(struct job *job);
struct job_progress job_progress(struct job *job);
/* These two are for after `done`. */
const struct job_outcome *job_outcome(const struct job *job);
void job_free(struct job *job);
