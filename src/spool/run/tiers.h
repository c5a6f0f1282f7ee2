/*
 * Who runs next: a multilevel feedback queue. The pool shares the processors among the jobs that
 * run, but each of those holds a thread, descriptors and memory, so only some may run at once.
 *
 * Nobody knows how long a file will take, so each starts in a tier that allows little work. A job
 * that outlasts its allowance moves to a later tier, and is suspended if no place is free there. So
 * slow jobs never hold the places of quick ones; and since the last tier is served in order and has
 * no allowance, every job ends.
 *
 * A job that finds that it needs much memory gives up at once. Its claim is then heavy, and moves
 * to a second row of tiers, which has few places.
 */
#pragma once

#include "spool/claim/claim.h"

enum { MAX_RUNNING = 256, TIER_COUNT = 6 };

struct tiers {
    unsigned most_running;
    const unsigned *threads;
    size_t waiting; /* claims, in all tiers */
    struct tier {
        struct claim_list waiting;
        unsigned taken; /* places */
        bool outgrown;  /* by the last job to leave it */
        bool newest_next;
    } tier[TIER_COUNT];
};

void tiers_init(struct tiers *tiers, unsigned most_running, const unsigned *threads);

void tiers_add(struct tiers *tiers, struct claim *claim);
/* Takes a claim out of whichever queue it waits in. */
void tiers_remove(struct tiers *tiers, struct claim *claim);
/* The waiting claim that should start now, or NULL. */
struct claim *tiers_next(struct tiers *tiers);
/* True while any job is suspended. */
bool tiers_are_crowded(const struct tiers *tiers);

void tiers_enter(struct tiers *tiers, struct claim *claim);
/* Gives up the claim's places. One that has been suspended will wait in the next tier. */
void tiers_leave(struct tiers *tiers, struct claim *claim, bool suspended);
/* Moves a running claim on if it has outgrown its tier. False if it has to be suspended. */
bool tiers_keep_running(struct tiers *tiers, struct claim *claim, nanos worked);
