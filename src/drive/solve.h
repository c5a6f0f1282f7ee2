/* Solving many records: in the lanes first, then each one that is left by a search of its own. */
#pragma once

#include "drive/batch.h"

/* Gives each pending record a verdict, unless the queue is cancelled or memory runs out. */
void batch_solve(struct batch *batch, struct worker *worker);

/*
 * The same on this thread alone, for the many small questions that a task must have answered. It
 * keeps to the turn and not to the options' timeout: once the turn has ended, a record may stay
 * pending or time out. The caller frees any messages. False if memory has run out.
 */
bool solve_here(struct turn *turn, const struct solve_options *options, struct record *records,
                size_t count);
