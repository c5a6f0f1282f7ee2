/* Claims that the system has failed: kept, spoken of once, and tried again ever more slowly. */
#pragma once

#include "spool/claim/claim.h"

struct retries {
    struct claim_list resting;
    nanos due;
    size_t troubled; /* claims that have failed and are not yet archived */
    size_t said_count;
    struct trouble said[16];
    char trouble[200]; /* the latest; "" when all is well */
};

void retries_init(struct retries *retries);
/* Logs the trouble, unless it has been logged since things were last well. */
void retries_report(struct retries *retries, const char *path, struct trouble trouble);
void retries_add(struct retries *retries, struct claim *claim);
/* Lets a claim rest though nothing has failed. */
void retries_postpone(struct retries *retries, struct claim *claim, nanos rest);
/* Ends a claim's rest, if it is resting. */
void retries_hasten(struct retries *retries, struct claim *claim);
/* Appends the claims whose rest is over. */
void retries_collect(struct retries *retries, struct claim_list *out);
/* For every claim that has been archived; and with NULL, when there is nothing left to do. */
void retries_note_success(struct retries *retries, const struct claim *claim);
