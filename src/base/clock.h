/* Monotonic time in nanoseconds. */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <time.h>

typedef int64_t nanos;

#define MICROSECOND ((nanos)1000)
#define MILLISECOND (1000 * MICROSECOND)
#define SECOND (1000 * MILLISECOND)
/* Later than any deadline, yet safe to add to a reading of the clock. */
#define FOREVER (INT64_MAX / 2)

static inline nanos nanos_of(struct timespec time)
{
    return time.tv_sec * SECOND + time.tv_nsec;
}

static inline struct timespec timespec_of(nanos time)
{
    return (struct timespec){.tv_sec = time / SECOND, .tv_nsec = time % SECOND};
}

static inline nanos clock_read(clockid_t clock)
{
    struct timespec now;
    if (clock_gettime(clock, &now) != 0)
        abort(); /* only a wrong clock id fails */
    return nanos_of(now);
}

static inline nanos clock_now(void)
{
    return clock_read(CLOCK_MONOTONIC);
}

static inline double seconds_of(nanos time)
{
    return (double)time / (double)SECOND;
}
