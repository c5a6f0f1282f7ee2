/* What a publisher wants to know of solved puzzles. A review ends by calling its batch's `done`. */
#pragma once

#include "grid/records.h"
#include "pool/batch.h"

/* Rates the unique 9x9 puzzles, and finds whether each of their clues is needed. */
void review_with_ratings(struct batch *batch, struct records *owner, struct worker *worker);
/* Puts the next step, or every step, in each one's message. */
void review_with_hints(struct batch *batch, bool all);

/* Before solving: makes an error of every puzzle that the task cannot take. */
void refuse_other_sizes(struct batch *batch, const char *task);
