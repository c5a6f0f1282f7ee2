/*
 * After a crash, the claims that the dead daemon left are suspects. Each has a trial, in which it
 * runs alone, so that the next crash can be laid at one file's door.
 */
#pragma once

#include "spool/run/crashes.h"

struct suspects {
    struct crashes crashes;
    struct claim_list waiting;
    nanos trial_ends; /* 0 unless one is running alone */
};

/* Returns 0 or an errno value. */
int suspects_open(struct suspects *suspects, const struct layout *layout);
/* Queues the claim for its trial, if it needs one. */
bool suspects_add(struct suspects *suspects, struct claim *claim);
/* Begins the next trial. The claim is still in its queue; NULL if there is none. */
struct claim *suspects_next(struct suspects *suspects);
/* What the claim's result is to say, if it has crashed the daemon too often; or else NULL. */
const char *suspects_verdict(const struct suspects *suspects, const struct claim *claim);
/* At a stop: if all have had their trial, the next start need not hold another. */
void suspects_acquit(struct suspects *suspects);
