#include "spool/run/suspects.h"

enum { STRIKES_TO_FAIL = 3, MOST_DOUBLINGS = 12 };

/* How long a suspect runs alone, doubled for each crash so far. Then it waits for the others. */
#define TRIAL (250 * MILLISECOND)

int suspects_open(struct suspects *suspects, const struct layout *layout)
{
    TAILQ_INIT(&suspects->waiting);
    return crashes_open(&suspects->crashes, layout);
}

bool suspects_add(struct suspects *suspects, struct claim *claim)
{
    const bool suspect = claim->recovered && !claim->tried && suspects->crashes.count;
    claim->tried = true;
    if (suspect) {
        claim->queue = &suspects->waiting;
        TAILQ_INSERT_TAIL(claim->queue, claim, link);
    }
    return suspect;
}

struct claim *suspects_next(struct suspects *suspects)
{
    struct claim *claim = TAILQ_FIRST(&suspects->waiting);
    if (claim)
        suspects->trial_ends =
            clock_now() + (TRIAL << MIN(suspects->crashes.count, MOST_DOUBLINGS));
    return claim;
}

const char *suspects_verdict(const struct suspects *suspects, const struct claim *claim)
{
    return suspects->crashes.count && crashes_strikes(&suspects->crashes, claim) >= STRIKES_TO_FAIL
               ? "sudokud crashed three times on this file; please report it as a bug"
               : NULL;
}

void suspects_acquit(struct suspects *suspects)
{
    if (TAILQ_EMPTY(&suspects->waiting) && !suspects->trial_ends)
        crashes_forget(&suspects->crashes);
}
