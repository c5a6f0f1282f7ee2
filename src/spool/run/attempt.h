/* One run of the service on a claim, with the files that it has open. */
#pragma once

#include "spool/claim/mailbox.h"

struct attempt {
    struct claim *claim;
    struct work_request request;
    void *work;               /* the service's; NULL once it has been finished */
    struct mailbox *finished; /* is sent the claim when the work has ended */
    unsigned slot;            /* among those running */
    bool stopping;            /* the service has been told to stop */
    uint64_t items_at_start;

    nanos checkpoint_due;
    STAILQ_ENTRY(attempt) link; /* in the saver's queue */
    atomic_bool saving;         /* the rest is then the saver's */
    struct resume_point point;
    int sync_error;
};

/*
 * Opens the input, and the result: at its checkpoint if that still holds, or else a new one. Sets
 * the claim's trouble if it fails. `staging` is opened at need, for the caller to close.
 */
void attempt_open(struct attempt *attempt, struct claims *claims, int *staging);
/* Keeps the result if it is whole, or if it was only interrupted and has a checkpoint. */
void attempt_close(struct attempt *attempt, const struct layout *layout);
