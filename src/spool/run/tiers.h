/*
 * Who runs next: a multilevel feedback queue. Nobody knows how long a file will take, so each
 * starts in a tier that allows little work. A job that outlasts its allowance moves to a later
 * tier, and is suspended if no place is free there. So slow jobs never hold the places of quick
 * ones; and since the last tier is served in order and has no allowance, every job ends.
 */
#pragma once

#include "spool/claim/claim.h"

/* Each running claim holds two descriptors and a thread, and a large one holds buffers as well. */
enum { MAX_RUNNING = 256, TIER_COUNT = 9 };

struct tiers {
    unsigned most_running;
    const unsigned *threads;
    size_t waiting; /* claims, in all tiers */
    struct tier {
        struct claim_list waiting;
        unsigned running;
        bool newest_next;
    } tier[TIER_COUNT];
};

void tiers_init(struct tiers *tiers, unsigned most_running, const unsigned *threads);
/* The tier for a claim that has not yet run. */
uint8_t tier_to_start_in(uint64_t size);

void tiers_add(struct tiers *tiers, struct claim *claim);
/* Takes a claim out of whichever queue it waits in. */
void tiers_remove(struct tiers *tiers, struct claim *claim);
/* The waiting claim that should start now, or NULL. */
struct claim *tiers_next(struct tiers *tiers);
/* True while any job is suspended. */
bool tiers_are_crowded(const struct tiers *tiers);

/* Take and give up a place in the claim's tier. */
void tiers_enter(struct tiers *tiers, const struct claim *claim);
void tiers_leave(struct tiers *tiers, const struct claim *claim);
/* Moves a running claim on if it has worked for too long. False if it has to be suspended. */
bool tiers_keep_running(struct tiers *tiers, struct claim *claim, nanos worked);
/* For a claim that has been suspended, and has left its place. */
void tiers_demote(struct claim *claim);
