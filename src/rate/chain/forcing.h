/* Forcing chains that branch: every assumption is traced, and the traces are compared. */
#pragma once

#include "base/turn.h"
#include "rate/chain/conclude.h"
#include "rate/step.h"

/*
 * Searches the whole board. The inquiry's `best` has NO_RANK if nothing was found, and is the same
 * on any number of threads. Returns NULL, and says why in `halt`, if the search did not finish.
 */
struct inquiry *inquire(const struct graph *graph, enum forcing forcing, struct turn *turn,
                        enum halt *halt);
void inquiry_free(struct inquiry *inquiry);
