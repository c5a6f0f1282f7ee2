/* How the long loops of a count stay in touch with whoever runs it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A step takes about a nanosecond. */
enum { STEPS_BETWEEN_REPORTS = 100000 };

struct tally {
    uint64_t solutions, steps; /* since the last report */
    /* Takes the solutions and clears both. False means stop. */
    bool (*report)(struct tally *tally);
};

/* False means stop. */
static inline bool tally_add(struct tally *tally, uint64_t solutions, uint64_t steps)
{
    tally->solutions += solutions;
    tally->steps += steps;
    return tally->steps < STEPS_BETWEEN_REPORTS || tally->report(tally);
}
