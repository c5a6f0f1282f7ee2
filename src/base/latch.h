/* Lets one thread wait until another says that something is over. */
#pragma once

#include <errno.h>
#include <stdbool.h>

#include "base/clock.h"
#include "base/sync.h"

struct latch {
    pthread_mutex_t mutex;
    pthread_cond_t opened;
    bool open;
};

#define CLOSED_LATCH                                               \
    {                                                              \
        PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, false \
    }

/* Takes a `void *`, so that it can serve as a callback. */
static inline void latch_open(void *argument)
{
    struct latch *latch = argument;
    lock(&latch->mutex);
    latch->open = true;
    wake(&latch->opened);
    unlock(&latch->mutex);
}

/* False if it is still closed after that long. */
static inline bool latch_wait(struct latch *latch, nanos patience)
{
    const struct timespec deadline = timespec_of(clock_now() + patience);
    lock(&latch->mutex);
    for (int error = 0; !latch->open && error != ETIMEDOUT;)
        error = pthread_cond_clockwait(&latch->opened, &latch->mutex, CLOCK_MONOTONIC, &deadline);
    const bool open = latch->open;
    unlock(&latch->mutex);
    return open;
}
