/* Writes checkpoints on a thread of its own, so that neither a job nor the loop waits for them. */
#pragma once

#include "base/sync.h"
#include "spool/run/attempt.h"

struct saver {
    const struct layout *layout;
    struct background background;
    STAILQ_HEAD(, attempt) queue; /* under its mutex */
};

/* Returns 0 or an errno value. */
int saver_start(struct saver *saver, const struct layout *layout);

/* These two may leave the attempt `saving`, and it must stay open until that is over. */

/* Stores a running attempt's progress, if it is time to. */
void saver_review(struct saver *saver, struct attempt *attempt, nanos now);
/* Stores the progress of an attempt that has been stopped, if it is worth storing. */
void saver_suspend(struct saver *saver, struct attempt *attempt);
