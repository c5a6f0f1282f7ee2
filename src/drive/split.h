/* One puzzle's search, split into branches whenever a worker is idle. */
#pragma once

#include "drive/batch.h"

/* Starts on this worker. The visit ends with the last branch. */
batch_visitor search_on_pool;

/* On this thread alone, for as long as the turn lasts. False if memory has run out. */
bool search_here(struct turn *turn, const struct solve_options *options, struct record *record);
