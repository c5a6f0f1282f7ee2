#include "spool/run/tiers.h"

enum { FIRST_HEAVY_TIER = 4 };

/* A large file holds buffers for every thread, so it takes several places. */
enum { LARGE_BYTES = 128 << 10, PLACES_IF_LARGE = 4 };

/*
 * A newcomer waits until a place comes free, so for about the allowance times the number of running
 * jobs. That is why the places are few, and why a job of 50 ms does not wait among those of 2 s.
 */
static const struct {
    nanos allowance;
    unsigned places;
} rules[TIER_COUNT] = {
    {5 * MILLISECOND, 24},
    {100 * MILLISECOND, 8},
    {2 * SECOND, 8},
    {FOREVER, 24},
    /* These places are for every two threads. */
    [FIRST_HEAVY_TIER] = {2 * SECOND, 2},
    {FOREVER, 1},
};

void tiers_init(struct tiers *tiers, unsigned most_running, const unsigned *threads)
{
    *tiers = (struct tiers){.most_running = most_running, .threads = threads};
    for (unsigned i = 0; i < TIER_COUNT; i++)
        TAILQ_INIT(&tiers->tier[i].waiting);
}

bool tiers_are_crowded(const struct tiers *tiers)
{
    for (unsigned i = 1; i < TIER_COUNT; i++)
        if (!TAILQ_EMPTY(&tiers->tier[i].waiting))
            return true;
    return false;
}

/* The places are multiplied by this, which makes MAX_RUNNING of them at most. */
static unsigned growth(const struct tiers *tiers)
{
    enum { THREADS_A_STEP = 16, MOST_GROWTH = 4 };
    return MIN(MAX(*tiers->threads / THREADS_A_STEP, 1), MOST_GROWTH);
}

static bool has_place(const struct tiers *tiers, unsigned tier)
{
    enum { MOST_PAIRS = 16 };
    const unsigned factor =
        tier < FIRST_HEAVY_TIER ? growth(tiers) : MIN((*tiers->threads + 1) / 2, MOST_PAIRS);
    const unsigned places = rules[tier].places * factor * tiers->most_running / MAX_RUNNING;
    return tiers->tier[tier].taken < MAX(places, 1);
}

/* A scan finds files in any order, so the latest arrivals are sorted to the queue's end. */
void tiers_add(struct tiers *tiers, struct claim *claim)
{
    enum { MOST_PASSED = 16 };
    claim->queue = &tiers->tier[claim->tier].waiting;
    tiers->waiting++;
    struct claim *ahead = claim->cancelled ? NULL : TAILQ_LAST(claim->queue, claim_list);
    for (int left = MOST_PASSED; left && ahead && ahead->arrived > claim->arrived; left--)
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

/* While a tier's jobs prove slow, its queue is served from both ends, to let a newcomer in. */
struct claim *tiers_next(struct tiers *tiers)
{
    for (unsigned i = TIER_COUNT; i--;) {
        struct tier *tier = &tiers->tier[i];
        if (TAILQ_EMPTY(&tier->waiting) || !has_place(tiers, i))
            continue;
        tier->newest_next = !tier->newest_next && tier->outgrown;
        return tier->newest_next ? TAILQ_LAST(&tier->waiting, claim_list)
                                 : TAILQ_FIRST(&tier->waiting);
    }
    return NULL;
}

static unsigned places_for(const struct tiers *tiers, const struct claim *claim)
{
    if (claim->tier == FIRST_HEAVY_TIER)
        return claim->weight;
    const bool large = claim->input.size >= LARGE_BYTES && claim->tier < FIRST_HEAVY_TIER;
    return large ? PLACES_IF_LARGE * growth(tiers) : 1;
}

void tiers_enter(struct tiers *tiers, struct claim *claim)
{
    claim->places = (uint8_t)places_for(tiers, claim);
    tiers->tier[claim->tier].taken += claim->places;
}

/* It is the claim's own tier if that ends a row. */
static unsigned next_tier(const struct claim *claim)
{
    if (claim->weight != LIGHT && claim->tier < FIRST_HEAVY_TIER)
        return FIRST_HEAVY_TIER;
    return rules[claim->tier].allowance == FOREVER ? claim->tier : claim->tier + 1U;
}

void tiers_leave(struct tiers *tiers, struct claim *claim, bool suspended)
{
    struct tier *tier = &tiers->tier[claim->tier];
    tier->taken -= claim->places;
    tier->outgrown = suspended && next_tier(claim) != claim->tier;
    if (suspended)
        claim->tier = (uint8_t)next_tier(claim);
}

bool tiers_keep_running(struct tiers *tiers, struct claim *claim, nanos worked)
{
    if (worked < rules[claim->tier].allowance)
        return true;
    const unsigned row_end = claim->weight == LIGHT ? FIRST_HEAVY_TIER : TIER_COUNT;
    for (unsigned tier = next_tier(claim); tier < row_end; tier++)
        if (has_place(tiers, tier) && TAILQ_EMPTY(&tiers->tier[tier].waiting)) {
            tiers_leave(tiers, claim, true);
            claim->tier = (uint8_t)tier;
            tiers_enter(tiers, claim);
            return true;
        }
    return false;
}
