/* One puzzle's search, split into branches whenever a worker is idle. */
#pragma once

#include "pool/batch.h"

/* Starts on this worker. The batch stays open until the last branch has ended. */
void split_search(struct batch *batch, struct record *record, struct worker *worker);
