#include "vision/judge/settle.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "grid/clash.h"
#include "solve/engines.h"
#include "solve/trial.h"
#include "vision/report.h"

/* Likelihoods are shares of that of the reading in which each cell has its best value. */
static const float LEAST_ACCEPTED = 0.02F; /* of a reading that is taken */
static const float LEAST_LEAD = 10;        /* over any other unique one */
enum { MOST_ALTERNATIVES = 12 };           /* which makes 299 readings at most */

struct alternative {
    uint8_t cell, value;
    float likelihood;
};

struct settling {
    struct shape shape;
    struct alternative alternatives[FINDING_CELLS * DIGITS]; /* the likeliest first */
    size_t count;
    uint8_t cells[FINDING_CELLS], best[FINDING_CELLS];
    bool changed[FINDING_CELLS];
    float first, second; /* the likelihoods of the two best unique readings */
};

static enum order go_on(struct search *search MAYBE_UNUSED)
{
    return ORDER_GO_ON;
}

unsigned count_solutions(struct shape shape, const uint8_t *cells)
{
    struct clash clash;
    if (find_clash(shape, cells, &clash))
        return 0;
    candidates allowed[FINDING_CELLS];
    for (unsigned cell = 0; cell < shape_cells(shape); cell++)
        allowed[cell] = cells[cell] ? 1U << (cells[cell] - 1) : every_value(shape);
    struct search search = {.shape = shape, .branch = allowed, .poll = go_on};
    struct trial trial = {.engine = search_csp_heuristics, .limit = 2, .budget = UINT64_MAX};
    if (trial_run(&trial, &search) != TRIAL_DECIDED)
        must_have(NULL);
    return (unsigned)MIN(trial.solutions, 2);
}

/* Tries the reading at hand, and those that differ from it by alternatives from `from` on. */
static void try_readings(struct settling *settling, size_t from, float likelihood, int changes_left)
{
    if (likelihood * LEAST_LEAD < MAX(LEAST_ACCEPTED, settling->first))
        return;
    if (count_solutions(settling->shape, settling->cells) == 1) {
        settling->second = MAX(settling->second, MIN(settling->first, likelihood));
        if (likelihood > settling->first) {
            settling->first = likelihood;
            memcpy(settling->best, settling->cells, sizeof settling->best);
        }
    }
    for (size_t i = from; i < settling->count && changes_left; i++) {
        const struct alternative *other = &settling->alternatives[i];
        if (settling->changed[other->cell])
            continue;
        const uint8_t before = settling->cells[other->cell];
        settling->cells[other->cell] = other->value;
        settling->changed[other->cell] = true;
        try_readings(settling, i + 1, likelihood * other->likelihood, changes_left - 1);
        settling->changed[other->cell] = false;
        settling->cells[other->cell] = before;
    }
}

static int likelier_first(const void *a, const void *b)
{
    const float x = ((const struct alternative *)a)->likelihood;
    const float y = ((const struct alternative *)b)->likelihood;
    return (x < y) - (x > y);
}

bool settle(struct shape shape, const struct guesses *guesses, uint8_t *cells)
{
    struct settling settling = {.shape = shape};
    for (unsigned cell = 0; cell < shape_cells(shape); cell++) {
        const float *odds = guesses->cells[cell].odds;
        const uint8_t best = settling.cells[cell] = guess_best(&guesses->cells[cell]);
        if (best > shape.size || odds[best] < LEAST_DIGIT_ODDS)
            return false;
        for (uint8_t value = 0; value <= shape.size; value++)
            if (value != best && odds[value] * LEAST_LEAD > LEAST_ACCEPTED * odds[best])
                settling.alternatives[settling.count++] =
                    (struct alternative){(uint8_t)cell, value, odds[value] / odds[best]};
    }
    qsort(settling.alternatives, settling.count, sizeof(struct alternative), likelier_first);
    if (settling.count > MOST_ALTERNATIVES) {
        /* Any of those that are left out might have been a rival. */
        settling.second = settling.alternatives[MOST_ALTERNATIVES].likelihood / LEAST_LEAD;
        settling.count = MOST_ALTERNATIVES;
    }
    try_readings(&settling, 0, 1, MOST_CHANGES);
    if (settling.first < MAX(LEAST_ACCEPTED, LEAST_LEAD * settling.second))
        return false;
    memcpy(cells, settling.best, shape_cells(shape));
    return true;
}
