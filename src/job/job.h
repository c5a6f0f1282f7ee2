/*
 * The scheduler. A job moves pieces from a source, through a task, to a sink: on the pool, in
 * order, and with bounded memory. None of the three sees the job.
 */
#pragma once

#include "job/references.h"
#include "job/sink.h"
#include "job/source.h"
#include "task/task.h"

struct job_plan {
    struct source *source; /* NULL if memory ran out */
    const struct task *task;
    struct task_options options;
    struct sink *sink;        /* NULL if memory ran out */
    struct checkpoint resume; /* the records that it counts are read again, but not worked on */
    struct references *references; /* for the task to study first; may be NULL */
};

struct job_progress {
    uint64_t bytes, records; /* of the input, whose results have been written */
    uint64_t solutions;      /* found by long searches */
    nanos worked;            /* see struct queue */
    struct checkpoint checkpoint;
};

struct job_outcome {
    int error;       /* an errno value, or 0; ECANCELED after job_cancel() */
    bool in_writing; /* else the error belongs to `file`, or to no file if that is NULL */
    const char *file;
    char failure[256];           /* the error in words */
    bool refused;                /* by the sink, which has written nothing and would do so again */
    struct warnings warnings;    /* the sink's */
    const struct format *format; /* NULL if the sink has none, or never began */
    struct outline outline;
    struct tally tally;
    char summary[160]; /* the task's own, or "" */
};

struct job;

/*
 * Takes over the source, the sink and the references, even if it fails. `done` may be called on any
 * thread, and before this returns. NULL, with errno set, if memory has run out or there is no pool.
 */
struct job *job_start(struct pool *pool, const struct job_plan *plan, void (*done)(void *context),
                      void *context);
void job_cancel(struct job *job);
struct job_progress job_progress(struct job *job);
/* These two are for after `done`. */
const struct job_outcome *job_outcome(const struct job *job);
void job_free(struct job *job);
