/* Starts the service on claims, a bounded number at a time, and collects its replies. */
#pragma once

#include "spool/run/saver.h"
#include "spool/run/suspects.h"
#include "spool/run/tiers.h"

struct runner {
    struct claims *claims;
    const struct service *service;
    struct tiers tiers;
    struct suspects suspects;
    struct saver saver;

    struct attempt *running[MAX_RUNNING];
    unsigned running_count;
    nanos review_due;
    struct mailbox finished;
    struct claim_list ending; /* their work has ended, but not yet their last checkpoint */
    uint64_t items;           /* done by the attempts that have ended */
};

/* Returns 0 or an errno value. The caller starts and stops the saver. */
int runner_open(struct runner *runner, struct claims *claims, const struct service *service,
                const struct spool_options *options);
void runner_close(struct runner *runner);

void runner_add(struct runner *runner, struct claim *claim);
/* Starts what there is room for. Claims that cannot be started go to `out`, with their trouble. */
void runner_start(struct runner *runner, struct claim_list *out);
/* Looks after the running claims, and appends those that have ended: staged, or with trouble. */
void runner_collect(struct runner *runner, struct claim_list *out);
/* When those two should be called even if nothing else has happened. */
nanos runner_due(const struct runner *runner);
/* Has the claim's result say "cancelled", unless it has a result already. */
void runner_cancel(struct runner *runner, struct claim *claim);
/* Suspends all that is running. */
void runner_stop(struct runner *runner);
