/* Threads that publish, so that the daemon's loop never waits for a disk. */
#pragma once

#include "spool/claim/mailbox.h"
#include "spool/publish/commit.h"

/* Publishes whatever has gathered in `in` as one group, and posts the claims on to `out`. */
struct publisher {
    struct publishing *publishing;
    struct mailbox in, *out;
    pthread_t thread;
    bool started;
    atomic_bool stopping;
};

/* Returns 0 or an errno value. */
int publisher_start(struct publisher *publisher, struct publishing *publishing,
                    struct mailbox *out);
/* Waits for the group in hand. */
void publisher_stop(struct publisher *publisher);
