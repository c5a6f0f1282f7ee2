/*
 * How long work shares the machine. Code that may run for more than a millisecond is given a turn,
 * and polls it: that is where other jobs get the processor, and where a timeout or a cancellation
 * ends the work. A NULL turn never ends, and has no other thread.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/clock.h"

struct turn;

/* One of many parts of a computation, with the turn of the thread that runs it. */
typedef void turn_part(void *context, size_t index, struct turn *turn);

struct turn {
    bool (*goes_on)(struct turn *turn);
    void (*spread)(struct turn *turn, size_t count, turn_part *part, void *context);
    /* These bracket a wait for another process, whose processor time then counts as the job's own.
     * Other jobs have the processor meanwhile. Only a reader's turn has them. */
    void (*step_aside)(struct turn *turn);
    void (*step_back)(struct turn *turn, nanos worked_elsewhere);
};

/* False means stop, and stays false. It costs about as much as reading the clock. */
static inline bool turn_goes_on(struct turn *turn)
{
    return !turn || turn->goes_on(turn);
}

/*
 * Runs the parts 0 to `count` - 1, starting them in that order, on this thread and on any that are
 * idle. Returns when all have ended. Every part is run, even once the turn has ended.
 */
static inline void turn_spread(struct turn *turn, size_t count, turn_part *part, void *context)
{
    if (turn) {
        turn->spread(turn, count, part, context);
        return;
    }
    for (size_t index = 0; index < count; index++)
        part(context, index, NULL);
}
