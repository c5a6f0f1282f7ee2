#include "spool/tiers.h"

enum { LARGE_BYTES = 128 << 10, FIRST_SMALL = 0, FIRST_LARGE = 5, THREADS_A_SHARE = 16 };

/* The fourth allowance is above the default timeout, so that one endless item ends within it. */
static const struct {
    nanos allowance;
    unsigned places;
    bool grows; /* with the number of threads */
} rules[TIER_COUNT] = {
    [FIRST_SMALL] = {5 * MILLISECOND, MAX_RUNNING, false},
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

/* Even at three times their size, the slow tiers leave places over for the first. */
static bool has_place(const struct tiers *tiers, unsigned tier)
{
    const unsigned factor =
        rules[tier].grows ? MIN(MAX(*tiers->threads / THREADS_A_SHARE, 1), 3) : 1;
    const unsigned places = rules[tier].places * factor * tiers->most_running / MAX_RUNNING;
    return tiers->tier[tier].running < MAX(places, 1);
}

void tiers_add(struct tiers *tiers, struct claim *claim)
{
    claim->queue = &tiers->tier[claim->tier].waiting;
    tiers->slow += claim->tier != FIRST_SMALL;
    if (claim->cancelled)
        TAILQ_INSERT_HEAD(claim->queue, claim, link);
    else
        TAILQ_INSERT_TAIL(claim->queue, claim, link);
}

void tiers_remove(struct tiers *tiers, struct claim *claim)
{
    tiers->slow -= claim->queue == &tiers->tier[claim->tier].waiting && claim->tier != FIRST_SMALL;
    TAILQ_REMOVE(claim->queue, claim, link);
    claim->queue = NULL;
}

static bool any_is_suspended(const struct tiers *tiers)
{
    for (unsigned i = 0; i < TIER_COUNT; i++)
        if (i != FIRST_SMALL && i != FIRST_LARGE && !TAILQ_EMPTY(&tiers->tier[i].waiting))
            return true;
    return false;
}

/* Under a crowd of slow files a queue is served from both ends, so a newcomer need not wait. */
struct claim *tiers_next(struct tiers *tiers)
{
    for (unsigned i = TIER_COUNT; i--;) {
        struct tier *tier = &tiers->tier[i];
        if (TAILQ_EMPTY(&tier->waiting) || !has_place(tiers, i))
            continue;
        tier->newest_next = !tier->newest_next && !is_last(i) && any_is_suspended(tiers);
        return tier->newest_next ? TAILQ_LAST(&tier->waiting, claim_list)
                                 : TAILQ_FIRST(&tier->waiting);
    }
    return NULL;
}

bool tiers_are_empty(const struct tiers *tiers)
{
    return !tiers->slow && TAILQ_EMPTY(&tiers->tier[FIRST_SMALL].waiting);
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
