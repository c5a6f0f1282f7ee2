/*
 * The thread pool. Each job has a queue of work, and jobs take turns.
 *
 * At most `cpus` workers run at once. Long work calls worker_yield() now and then; when its turn
 * is over and another job is waiting, its thread sleeps where it stands and another thread serves
 * that job. So no engine has to know how to suspend itself.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <sys/queue.h>

#include "base/clock.h"

enum { MAX_CPUS = 1024 };

struct pool;
struct worker;

/* Within a queue, work of a lower rank goes first; equal ranks go in order of arrival. */
typedef uint64_t work_rank;
#define RANK_FIRST ((work_rank)0)
#define RANK_LAST UINT64_MAX

struct work {
    void (*run)(struct work *work, struct worker *worker);

    /* The pool's own. */
    work_rank rank;
    bool queued;
    TAILQ_ENTRY(work) link;
};

/* A place in one of the pool's lines, held by a queue or by a sleeping worker. */
struct place {
    TAILQ_ENTRY(place) link;
    struct line *line; /* NULL if it stands in none */
    struct worker *worker;
};

struct queue {
    struct pool *pool;
    /* Called on any thread when no work or hold is left. The pool is then done with the queue. */
    void (*finished)(struct queue *queue);
    atomic_bool cancelled; /* its work still runs, and should return soon */
    _Atomic nanos worked;  /* processor time, to within a few milliseconds */

    TAILQ_HEAD(, work) waiting;
    struct place place;
    unsigned running, holds;
};

/* `cpus` of 0 means all that are available. NULL, with errno, on failure. */
struct pool *pool_create(unsigned cpus);
/*
 * The first worker of these two is the thread that calls pool_work_here(), since a little work
 * takes less time than starting or waking another thread does. A threadless pool never has a
 * second.
 */
struct pool *pool_create_with_caller(unsigned cpus);
struct pool *pool_create_threadless(void);
/*
 * Returns when no work is left, after which none may come; or at once, if the pool has no use for
 * the caller.
 */
void pool_work_here(struct pool *pool);
/* Every queue must have finished. */
void pool_destroy(struct pool *pool);
void pool_resize(struct pool *pool, unsigned cpus);
/* While gathering, new work wakes no worker, so that a burst of small jobs can share a worker. */
void pool_gather(struct pool *pool, bool gathering);
unsigned pool_cpus(struct pool *pool);
/* True if a processor is idle. Cheap enough to ask once a round. */
bool pool_is_hungry(struct pool *pool);

void queue_init(struct queue *queue, struct pool *pool, void (*finished)(struct queue *queue));
void queue_submit(struct queue *queue, struct work *work, work_rank rank);
/* Takes back work that has not started; false if it is not waiting. For the queue's own work. */
bool queue_withdraw(struct queue *queue, struct work *work);
/* Keeps the queue from finishing while its work is somewhere other than in the queue. */
void queue_hold(struct queue *queue);
void queue_release(struct queue *queue);

/* Returns true if the worker has slept. */
bool worker_yield(struct worker *worker);
/* These bracket a call that may wait for long, and lend the processor meanwhile. */
void worker_step_out(struct worker *worker);
void worker_step_in(struct worker *worker);

/* What a worker carries from one item of work to the next. */
struct backlog {
    void (*finish)(struct backlog *backlog, struct worker *worker);
    void (*destroy)(struct backlog *backlog);
    nanos waiting_since; /* 0 if there is nothing to finish */
};

/* The backlog is finished before the worker sleeps, and whenever it has waited a turn. */
struct backlog **worker_backlog(struct worker *worker);
void worker_finish_backlog(struct worker *worker);
