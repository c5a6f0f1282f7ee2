/* Writes checkpoints on a thread of its own, so that neither a job nor the loop waits for them. */
#pragma once

#include "spool/run/attempt.h"

struct saver {
    const struct layout *layout;
    pthread_t thread;
    bool started;
    pthread_mutex_t mutex; /* guards the rest */
    pthread_cond_t changed;
    STAILQ_HEAD(, attempt) queue;
    bool stopping;
};

/* Returns 0 or an errno value. */
int saver_start(struct saver *saver, const struct layout *layout);
void saver_stop(struct saver *saver);

/* These two may leave the attempt `saving`, and it must stay open until that is over. */

/* Stores a running attempt's progress, if it is time to. */
void saver_review(struct saver *saver, struct attempt *attempt, nanos now);
/* Stores the progress of an attempt that has been stopped, if it is worth storing. */
void saver_suspend(struct saver *saver, struct attempt *attempt);
