#include "spool/run/tiers.h"

enum { LARGE_BYTES = 128 << 10, FIRST_SMALL = 0, FIRST_LARGE = 5, THREADS_A_SHARE = 16 };

/* The fourth allowance is above the default timeout, so that one endless item ends within it. */
static const struct {
    nanos allowance;
    unsigned places;
    bool grows; /* with the number of threads */
} rules[TIER_COUNT] = {
    [FIRST_SMALL] = {10 * MILLISECOND, MAX_RUNNING, true},
    {100 * MILLISECOND, 8, true},
    {2 * SECOND, 8, true},
    {120 * SECOND, 16, true},
    {FOREVER, 32, true},
    [FIRST_LARGE] = {100 * MILLISECOND, 3, false},
    {2 * SECOND, 3, false},
    {120 * SECOND, 4, false},
    {FOREVER, 6, false},
};

void tiers_init(struct tiers *tiers, unsigned most_running, const unsigned *threads)
{
    *tiers = (struct tiers){.most_running = most_running, .threads = threads};
    for (unsigned i = 0; i < TIER_COUNT; i++)
        TAILQ_INIT(&tiers->tier[i].waiting);
}

uint8_t tier_to_start_in(uint64_t size)
{
    return size >= LARGE_BYTES ? FIRST_LARGE : FIRST_SMALL;
}

static bool is_last(unsigned tier)
{
    return rules[tier].allowance == FOREVER;
}

bool tiers_are_crowded(const struct tiers *tiers)
{
    for (unsigned i = 0; i < TIER_COUNT; i++)
        if (i != FIRST_SMALL && i != FIRST_LARGE && !TAILQ_EMPTY(&tiers->tier[i].waiting))
            return true;
    return false;
}

/*
 * The first tier is wide so that quick jobs can be done together. Among slow ones it narrows, since
 * they would all reach their allowance at once, and until then no place would come free.
 */
static bool has_place(const struct tiers *tiers, unsigned tier)
{
    enum { NARROW = 48, MOST_GROWTH = 3 }; /* which leaves places over for the first tier */
    const bool narrow = tier == FIRST_SMALL && tiers_are_crowded(tiers);
    const unsigned growth =
        rules[tier].grows ? MIN(MAX(*tiers->threads / THREADS_A_SHARE, 1), MOST_GROWTH) : 1;
    const unsigned places =
        (narrow ? NARROW : rules[tier].places) * growth * tiers->most_running / MAX_RUNNING;
    return tiers->tier[tier].running < MAX(places, 1);
}

/* Among slow files the latest arrivals keep the queue's end, where tiers_next() will find them. */
void tiers_add(struct tiers *tiers, struct claim *claim)
{
    enum { MOST_PASSED = 64 };
    claim->queue = &tiers->tier[claim->tier].waiting;
    tiers->waiting++;
    struct claim *ahead = claim->cancelled ? NULL : TAILQ_LAST(claim->queue, claim_list);
    for (int left = tiers_are_crowded(tiers) ? MOST_PASSED : 0;
         left && ahead && ahead->arrived > claim->arrived; left--)
        ahead = TAILQ_PREV(ahead, claim_list, link);
    if (ahead)
        TAILQ_INSERT_AFTER(claim->queue, ahead, claim, link);
    else
        TAILQ_INSERT_HEAD(claim->queue, claim, link);
}

void tiers_remove(struct tiers *tiers, struct claim *claim)
{
    tiers->waiting -= claim->queue == &tiers->tier[claim->tier].waiting;
    TAILQ_REMOVE(claim->queue, claim, link);
    claim->queue = NULL;
}

/* Under a crowd of slow files a queue is served from both ends, so a newcomer need not wait. */
struct claim *tiers_next(struct tiers *tiers)
{
    for (unsigned i = TIER_COUNT; i--;) {
        struct tier *tier = &tiers->tier[i];
        if (TAILQ_EMPTY(&tier->waiting) || !has_place(tiers, i))
            continue;
        tier->newest_next = !tier->newest_next && !is_last(i) && tiers_are_crowded(tiers);
        return tier->newest_next ? TAILQ_LAST(&tier->waiting, claim_list)
                                 : TAILQ_FIRST(&tier->waiting);
    }
    return NULL;
}

void tiers_enter(struct tiers *tiers, const struct claim *claim)
{
    tiers->tier[claim->tier].running++;
}

void tiers_leave(struct tiers *tiers, const struct claim *claim)
{
    tiers->tier[claim->tier].running--;
}

bool tiers_keep_running(struct tiers *tiers, struct claim *claim, nanos worked)
{
    if (worked < rules[claim->tier].allowance)
        return true;
    for (uint8_t tier = claim->tier; !is_last(tier++);)
        if (has_place(tiers, tier) && TAILQ_EMPTY(&tiers->tier[tier].waiting)) {
            tiers_leave(tiers, claim);
            claim->tier = tier;
            tiers_enter(tiers, claim);
            return true;
        }
    return false;
}

void tiers_demote(struct claim *claim)
{
    if (!is_last(claim->tier))
        claim->tier++;
}
