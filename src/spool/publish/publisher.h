/* Threads that publish, so that the daemon's loop never waits for a disk. */
#pragma once

#include "base/sync.h"
#include "spool/claim/mailbox.h"
#include "spool/publish/commit.h"

/* Publishes whatever has gathered in `in` as one group, and posts the claims on to `out`. */
struct publisher {
    struct publishing *publishing;
    struct mailbox *out;
    struct background background;
    struct claim_list in; /* under its mutex */
};

/* Returns 0 or an errno value. */
int publisher_start(struct publisher *publisher, struct publishing *publishing,
                    struct mailbox *out);
/* Empties `claims` into it. */
void publisher_post(struct publisher *publisher, struct claim_list *claims);
