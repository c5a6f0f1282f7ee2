/* One run of the service on a claim, with the files that it has open. */
#pragma once

#include "spool/claim/mailbox.h"

struct attempt {
    struct claim *claim;
    const struct service *service;
    struct work_request request;
    void *work;               /* the service's; NULL once it has been finished */
    struct mailbox *finished; /* is sent the claim when the work has ended */
    unsigned slot;            /* among those running */
    bool stopping;            /* the service has been told to stop */
    uint64_t items_at_start;

    nanos last_saved;
    STAILQ_ENTRY(attempt) link; /* in the saver's queue */
    atomic_bool saving;         /* the rest is then the saver's */
    struct resume_point point;
    int sync_error;
};

/* These come in this order. Those that fail set the claim's trouble. */

/* If there is a `refusal`, the result will say just that. NULL if memory has run out. */
struct attempt *attempt_create(struct claim *claim, const struct service *service,
                               const char *refusal, struct mailbox *finished);
/*
 * Opens the input, and the result: at its checkpoint if that still holds, or else a new one.
 * `staging` is opened at need, for the caller to close.
 */
void attempt_open(struct attempt *attempt, struct claims *claims, int *staging);
void attempt_start(struct attempt *attempt);
/* Asks the work to end early. */
void attempt_stop(struct attempt *attempt);
/* Takes the service's reply, once the claim has come to the mailbox. */
void attempt_finish(struct attempt *attempt);
/* Keeps the result if it is whole, or if it was only interrupted and has a checkpoint. */
void attempt_destroy(struct attempt *attempt, const struct layout *layout);

/* These give nothing once the work has been finished. The second leaves out earlier attempts'. */
struct work_progress attempt_progress(const struct attempt *attempt);
uint64_t attempt_items(const struct attempt *attempt);
