/* Starts the service on claims, a bounded number at a time, and collects its answers. */
#pragma once

#include "spool/crashes.h"
#include "spool/mailbox.h"

/* Each running claim holds two descriptors, and a large one holds buffers as well. */
enum { MAX_RUNNING = 256, MAX_RUNNING_LARGE = 16 };

struct runner {
    struct claims *claims;
    const struct service *service;
    struct crashes crashes;
    struct claim_list suspects, small, large; /* waiting */
    struct claim *running[MAX_RUNNING];
    unsigned running_count, running_large, most_running;
    nanos trial_ends; /* for the suspect that is running alone; else 0 */
    uint64_t items;   /* in the answers collected so far */
    struct mailbox finished;
};

/* Returns 0 or an errno value. */
int runner_open(struct runner *runner, struct claims *claims, const struct service *service);
void runner_close(struct runner *runner);

/* After a crash, claims of that run go one at a time, so that the next crash can be attributed. */
void runner_add(struct runner *runner, struct claim *claim);
/* Starts what there is room for. Claims that cannot be started go to `out`, with their trouble. */
void runner_start(struct runner *runner, struct claim_list *out);
/* Appends the claims whose work has ended: staged, or with their trouble. */
void runner_collect(struct runner *runner, struct claim_list *out);
/* When runner_start() should be called even if nothing else has happened. */
nanos runner_due(const struct runner *runner);
/* Cancels all that is running; it waits again once it has ended. */
void runner_stop(struct runner *runner);
