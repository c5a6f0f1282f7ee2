/* Threads that publish, so that the daemon's loop never waits for a disk. */
#pragma once

#include "spool/publish.h"

/* Claims on their way to a thread. */
struct mailbox {
    pthread_mutex_t mutex;
    struct claim_list claims;
    int bell; /* an eventfd, readable when there are some */
};

/* Returns 0 or an errno value, as courier_start() does. */
int mailbox_open(struct mailbox *mailbox);
void mailbox_close(struct mailbox *mailbox);
/* Empties `claims` into it. */
void mailbox_post(struct mailbox *mailbox, struct claim_list *claims);
/* Appends its contents to `claims`, without waiting. */
void mailbox_collect(struct mailbox *mailbox, struct claim_list *claims);

/* Publishes whatever has gathered in `in` as one group, and posts the claims on to `out`. */
struct courier {
    struct publisher *publisher;
    struct mailbox in, *out;
    pthread_t thread;
    bool started;
    atomic_bool stopping;
};

int courier_start(struct courier *courier, struct publisher *publisher, struct mailbox *out);
/* Waits for the group in hand. */
void courier_stop(struct courier *courier);
