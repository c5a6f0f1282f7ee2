/* Claims that the system has failed: kept, spoken of once, and tried again ever more slowly. */
#pragma once

#include "spool/claim/claim.h"
#include "spool/notes.h"

struct retries {
    struct claim_list resting;
    nanos due;
    size_t troubled;        /* claims that have failed and are not yet archived */
    struct notes by_folder; /* how many of those each folder of the inbox has */
    size_t said_count;
    int said[16];                /* errno values */
    char trouble[512];           /* one of them; "" when all is well */
    const struct claim *example; /* the claim that it speaks of, if any */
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
/* True if so many of that folder's files are in trouble that no more should be taken for now. */
bool retries_hold_back(const struct retries *retries, const char *path);
/* For every claim that has been archived. Returns true if its folder is no longer held back. */
bool retries_note_success(struct retries *retries, const struct claim *claim);
/* Says that all is well again, unless some claim is still in trouble. */
void retries_clear(struct retries *retries);
