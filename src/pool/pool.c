#include "pool/pool.h"

#include <errno.h>

#include "base/macros.h"
#include "base/sync.h"
#include "pool/cpus.h"

#define TURN (1 * MILLISECOND)

/* Threads beyond `cpus`: so many long jobs can be under way before a new one must wait for them. */
enum { MAX_SLEEPERS = 256 };

TAILQ_HEAD(line, place);

struct worker {
    struct pool *pool;
    pthread_t thread;
    pthread_cond_t woken;
    bool has_cpu;
    struct work *work;   /* handed over with the processor */
    struct queue *queue; /* NULL between items of work, when the last one's may be gone */
    nanos turn_started;
    nanos charged_until; /* by the thread's own clock */
    nanos last_tick;     /* of the coarse clock, which costs next to nothing to read */
    struct backlog *backlog;
    struct place place;
    struct worker *older;
};

struct pool {
    pthread_mutex_t mutex;
    unsigned cpus, running, threads;
    unsigned busy;       /* workers that have work in hand, with a processor or without */
    struct line waiting; /* jobs with no processor: queues not being served, and yielded workers */
    struct line extra;   /* queues that are being served, and have more work */
    struct line idle;    /* workers with nothing to do, the warmest first */
    struct worker *newest;
    struct worker *caller; /* the one with no thread of its own, if any: see pool_work_here() */
    bool threadless;       /* it has no other */
    bool closing, gathering;
    /* Summaries of the above, for reading without the mutex. */
    atomic_bool hungry, contended;
};

static void leave_line(struct place *place)
{
    if (place->line)
        TAILQ_REMOVE(place->line, place, link);
    place->line = NULL;
}

static void join_line(struct line *line, struct place *place)
{
    if (place->line == line)
        return;
    leave_line(place);
    place->line = line;
    if (line)
        TAILQ_INSERT_TAIL(line, place, link);
}

static void file_queue(struct queue *queue)
{
    struct line *line = queue->running ? &queue->pool->extra : &queue->pool->waiting;
    join_line(TAILQ_EMPTY(&queue->waiting) ? NULL : line, &queue->place);
}

static void *run_worker(void *argument);

static int add_worker(struct pool *pool, bool is_caller)
{
    struct worker *worker = malloc(sizeof *worker);
    if (!worker)
        return ENOMEM;
    *worker = (struct worker){.pool = pool,
                              .woken = PTHREAD_COND_INITIALIZER,
                              .place.worker = worker,
                              .older = pool->newest};
    const int error = is_caller ? 0 : thread_start(&worker->thread, run_worker, worker);
    if (error) {
        free(worker);
        return error;
    }
    if (is_caller)
        pool->caller = worker;
    pool->newest = worker;
    pool->threads++;
    join_line(&pool->idle, &worker->place);
    return 0;
}

static bool find_idle_worker(struct pool *pool)
{
    const unsigned most_threads = pool->threadless ? 1 : pool->cpus + MAX_SLEEPERS;
    return !TAILQ_EMPTY(&pool->idle) ||
           (pool->threads < most_threads && add_worker(pool, false) == 0);
}

/* Gives a processor to whoever is next in the line; false if nobody there can use it. */
static bool serve(struct pool *pool, struct line *line)
{
    struct place *place;
    TAILQ_FOREACH (place, line, link)
        if (place->worker || find_idle_worker(pool))
            break;
    if (!place)
        return false;

    struct worker *worker = place->worker ? place->worker : TAILQ_FIRST(&pool->idle)->worker;
    leave_line(place);
    if (!place->worker) {
        struct queue *queue = CONTAINER_OF(place, struct queue, place);
        leave_line(&worker->place);
        worker->queue = queue;
        worker->work = TAILQ_FIRST(&queue->waiting);
        TAILQ_REMOVE(&queue->waiting, worker->work, link);
        worker->work->queued = false;
        queue->running++;
        pool->busy++;
        file_queue(queue);
    }
    pool->running++;
    worker->has_cpu = true;
    wake(&worker->woken);
    return true;
}

/* A job gets a second processor only when every job has a first. */
static void dispatch(struct pool *pool)
{
    while (pool->running < pool->cpus)
        if (!serve(pool, &pool->waiting) && !serve(pool, &pool->extra))
            break;
    const bool no_work = TAILQ_EMPTY(&pool->waiting) && TAILQ_EMPTY(&pool->extra);
    atomic_store_explicit(&pool->hungry, pool->running < pool->cpus && no_work,
                          memory_order_relaxed);
    atomic_store_explicit(&pool->contended,
                          !TAILQ_EMPTY(&pool->waiting) || pool->running > pool->cpus,
                          memory_order_relaxed);
}

static void give_up_cpu(struct worker *worker)
{
    worker->has_cpu = false;
    worker->pool->running--;
    dispatch(worker->pool);
}

static void await_cpu(struct worker *worker)
{
    while (!worker->has_cpu && !worker->pool->closing)
        await(&worker->woken, &worker->pool->mutex);
    worker->turn_started = 0;
}

/* The thread's clock, unlike the wall's, stands still while other programs have the processor. */
static void charge_queue(struct worker *worker)
{
    const nanos now = clock_read(CLOCK_THREAD_CPUTIME_ID);
    if (worker->queue)
        worker->queue->worked += now - worker->charged_until;
    worker->charged_until = now;
}

static bool has_backlog(const struct worker *worker)
{
    return worker->backlog && worker->backlog->waiting_since;
}

/* Drops the mutex if the queue has finished. */
static void drop_hold(struct queue *queue)
{
    struct pool *pool = queue->pool;
    if (--queue->holds)
        return;
    unlock(&pool->mutex);
    queue->finished(queue);
    lock(&pool->mutex);
}

/* True if the worker would be handed work at once, should it give up its processor. */
static bool work_is_next(const struct pool *pool)
{
    const struct place *next = TAILQ_FIRST(&pool->waiting);
    return pool->running <= pool->cpus && (next ? !next->worker : !TAILQ_EMPTY(&pool->extra));
}

/* Does the work that the worker has been handed, and drops the mutex meanwhile. */
static void run_work(struct worker *worker)
{
    struct pool *pool = worker->pool;
    unlock(&pool->mutex);
    worker->work->run(worker->work, worker);
    charge_queue(worker);
    const bool overdue = has_backlog(worker) && clock_now() - worker->backlog->waiting_since > TURN;
    lock(&pool->mutex);
    worker->queue->running--;
    file_queue(worker->queue);
    drop_hold(worker->queue);
    worker->queue = NULL;
    if (has_backlog(worker) && (overdue || !work_is_next(pool))) {
        dispatch(pool);
        unlock(&pool->mutex);
        worker_finish_backlog(worker);
        charge_queue(worker);
        lock(&pool->mutex);
    }
    worker->place.line = &pool->idle;
    TAILQ_INSERT_HEAD(&pool->idle, &worker->place, link);
    give_up_cpu(worker);
    if (--pool->busy == 0 && pool->caller)
        wake(&pool->caller->woken);
}

static void *run_worker(void *argument)
{
    struct worker *worker = argument;
    lock(&worker->pool->mutex);
    for (await_cpu(worker); worker->has_cpu; await_cpu(worker))
        run_work(worker);
    unlock(&worker->pool->mutex);
    return NULL;
}

static struct pool *create_pool(unsigned cpus, bool with_caller)
{
    struct pool *pool = malloc(sizeof *pool);
    if (!pool)
        return NULL;
    *pool = (struct pool){.mutex = PTHREAD_MUTEX_INITIALIZER};
    TAILQ_INIT(&pool->waiting);
    TAILQ_INIT(&pool->extra);
    TAILQ_INIT(&pool->idle);
    pool_resize(pool, cpus);

    /* Further threads start when they are needed; if they cannot, this one does all the work. */
    lock(&pool->mutex);
    const int error = add_worker(pool, with_caller);
    unlock(&pool->mutex);
    if (error) {
        free(pool);
        errno = error;
        return NULL;
    }
    return pool;
}

struct pool *pool_create(unsigned cpus)
{
    return create_pool(cpus, false);
}

struct pool *pool_create_with_caller(unsigned cpus)
{
    return create_pool(cpus, true);
}

struct pool *pool_create_threadless(void)
{
    struct pool *pool = create_pool(1, true);
    if (pool)
        pool->threadless = true;
    return pool;
}

void pool_work_here(struct pool *pool)
{
    struct worker *worker = pool->caller;
    if (!worker)
        return;
    lock(&pool->mutex);
    while (pool->busy) {
        worker->turn_started = 0;
        if (worker->has_cpu)
            run_work(worker);
        else
            await(&worker->woken, &pool->mutex);
    }
    unlock(&pool->mutex);
}

void pool_destroy(struct pool *pool)
{
    if (!pool)
        return;
    lock(&pool->mutex);
    pool->closing = true;
    for (struct worker *worker = pool->newest; worker; worker = worker->older)
        wake(&worker->woken);
    unlock(&pool->mutex);
    for (const struct worker *worker = pool->newest; worker; worker = worker->older)
        if (worker != pool->caller)
            must(pthread_join(worker->thread, NULL));
    while (pool->newest) {
        struct worker *worker = pool->newest;
        pool->newest = worker->older;
        if (worker->backlog)
            worker->backlog->destroy(worker->backlog);
        free(worker);
    }
    free(pool);
}

void pool_resize(struct pool *pool, unsigned cpus)
{
    if (cpus == 0)
        cpus = cpus_available();
    lock(&pool->mutex);
    pool->cpus = cpus;
    dispatch(pool);
    unlock(&pool->mutex);
}

void pool_gather(struct pool *pool, bool gathering)
{
    lock(&pool->mutex);
    pool->gathering = gathering;
    dispatch(pool);
    unlock(&pool->mutex);
}

unsigned pool_cpus(struct pool *pool)
{
    lock(&pool->mutex);
    const unsigned cpus = pool->cpus;
    unlock(&pool->mutex);
    return cpus;
}

bool pool_is_hungry(struct pool *pool)
{
    return atomic_load_explicit(&pool->hungry, memory_order_relaxed);
}

void queue_init(struct queue *queue, struct pool *pool, void (*finished)(struct queue *queue))
{
    *queue = (struct queue){.pool = pool, .finished = finished};
    TAILQ_INIT(&queue->waiting);
}

void queue_submit(struct queue *queue, struct work *work, work_rank rank)
{
    struct pool *pool = queue->pool;
    lock(&pool->mutex);
    queue->holds++;
    work->rank = rank;
    work->queued = true;
    struct work *later;
    TAILQ_FOREACH (later, &queue->waiting, link)
        if (later->rank > rank)
            break;
    if (later)
        TAILQ_INSERT_BEFORE(later, work, link);
    else
        TAILQ_INSERT_TAIL(&queue->waiting, work, link);
    file_queue(queue);
    if (!pool->gathering)
        dispatch(pool);
    unlock(&pool->mutex);
}

bool queue_withdraw(struct queue *queue, struct work *work)
{
    lock(&queue->pool->mutex);
    const bool queued = work->queued;
    if (queued) {
        TAILQ_REMOVE(&queue->waiting, work, link);
        work->queued = false;
        queue->holds--; /* never the last, which is the caller's */
        file_queue(queue);
        dispatch(queue->pool);
    }
    unlock(&queue->pool->mutex);
    return queued;
}

void queue_hold(struct queue *queue)
{
    lock(&queue->pool->mutex);
    queue->holds++;
    unlock(&queue->pool->mutex);
}

void queue_release(struct queue *queue)
{
    struct pool *pool = queue->pool;
    lock(&pool->mutex);
    drop_hold(queue);
    unlock(&pool->mutex);
}

bool worker_yield(struct worker *worker)
{
    struct pool *pool = worker->pool;
    const nanos tick = clock_read(CLOCK_MONOTONIC_COARSE);
    if (tick != worker->last_tick)
        charge_queue(worker);
    worker->last_tick = tick;
    if (!atomic_load_explicit(&pool->contended, memory_order_relaxed))
        return false;
    const nanos now = clock_now();
    if (!worker->turn_started)
        worker->turn_started = now;
    if (now - worker->turn_started < TURN)
        return false;
    lock(&pool->mutex);
    join_line(&pool->waiting, &worker->place);
    give_up_cpu(worker);
    await_cpu(worker);
    unlock(&pool->mutex);
    return true;
}

void worker_step_out(struct worker *worker)
{
    worker_finish_backlog(worker);
    lock(&worker->pool->mutex);
    give_up_cpu(worker);
    unlock(&worker->pool->mutex);
}

void worker_step_in(struct worker *worker)
{
    struct pool *pool = worker->pool;
    lock(&pool->mutex);
    join_line(&pool->waiting, &worker->place);
    dispatch(pool);
    await_cpu(worker);
    unlock(&pool->mutex);
}

struct backlog **worker_backlog(struct worker *worker)
{
    return &worker->backlog;
}

void worker_finish_backlog(struct worker *worker)
{
    if (has_backlog(worker)) {
        worker->backlog->waiting_since = 0;
        worker->backlog->finish(worker->backlog, worker);
    }
}
