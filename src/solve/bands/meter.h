/* How the long loops of a count stay in touch with whoever runs it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A step takes about a nanosecond. */
enum { STEPS_BETWEEN_REPORTS = 100000 };

struct meter {
    uint64_t solutions, steps; /* since the last report */
    /* Takes the solutions and clears both. False means stop. */
    bool (*report)(struct meter *meter);
};

/* False means stop. */
static inline bool meter_add(struct meter *meter, uint64_t solutions, uint64_t steps)
{
    meter->solutions += solutions;
    meter->steps += steps;
    return meter->steps < STEPS_BETWEEN_REPORTS || meter->report(meter);
}
