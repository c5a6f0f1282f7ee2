/* A thread that writes checkpoints, so that neither the jobs nor the daemon's loop wait for it. */
#pragma once

#include "spool/run.h"

struct checkpointer {
    const struct layout *layout;
    pthread_t thread;
    bool started;
    pthread_mutex_t mutex; /* guards the rest */
    pthread_cond_t changed;
    STAILQ_HEAD(, run) queue;
    bool stopping;
};

/* Returns 0 or an errno value. */
int checkpointer_start(struct checkpointer *checkpointer, const struct layout *layout);
void checkpointer_stop(struct checkpointer *checkpointer);
/* Syncs the run's result, and stores its point. The run must stay open while it is `saving`. */
void checkpointer_add(struct checkpointer *checkpointer, struct run *run);
