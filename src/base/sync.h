/* Locks and waits. On default mutexes these calls fail only through a bug, so failure aborts. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

static inline void must(int error)
{
    if (error)
        abort();
}

static inline void lock(pthread_mutex_t *mutex)
{
    must(pthread_mutex_lock(mutex));
}

static inline void unlock(pthread_mutex_t *mutex)
{
    must(pthread_mutex_unlock(mutex));
}

static inline void await(pthread_cond_t *condition, pthread_mutex_t *mutex)
{
    must(pthread_cond_wait(condition, mutex));
}

static inline void wake(pthread_cond_t *condition)
{
    must(pthread_cond_broadcast(condition));
}

/* Calls `run` with a spare stack, on which a handler can still act if the thread's own overflows.
 */
void *with_signal_stack(void *(*run)(void *), void *argument);
/*
 * Starts a thread that has such a stack, and leaves every signal but its own faults to others.
 * Returns an errno value.
 */
int thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/* A thread that waits for work until it is told to stop. */
struct background {
    pthread_t thread;
    bool started;
    pthread_mutex_t mutex; /* guards `stopping`, and the work that waits */
    pthread_cond_t woken;
    bool stopping;
};

/* Returns an errno value. */
int background_start(struct background *background, void *(*run)(void *), void *argument);
/* Waits for `run` to return. False if it was never started. */
bool background_stop(struct background *background);
