/* Hands claims from one thread to another. */
#pragma once

#include <pthread.h>

#include "spool/claim/claim.h"

struct mailbox {
    pthread_mutex_t mutex;
    struct claim_list claims;
    int event_fd; /* an eventfd, readable when there are some */
};

/* Returns 0 or an errno value. */
int mailbox_open(struct mailbox *mailbox);
void mailbox_close(struct mailbox *mailbox);
/* Empties `claims` into it. */
void mailbox_post(struct mailbox *mailbox, struct claim_list *claims);
/* Appends its contents to `claims`, without waiting. */
void mailbox_collect(struct mailbox *mailbox, struct claim_list *claims);
