/* A thread that writes checkpoints, so that neither the jobs nor the daemon's loop wait for it. */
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
/* Syncs the run's result, and stores its point. The run must stay open while it is `saving`. */
void saver_add(struct saver *saver, struct attempt *attempt);
