#include "solve/trial.h"

#include <string.h>

#include "base/macros.h"

struct side_search {
    struct search search, *whole;
    struct trial *trial;
    enum trial_outcome outcome;
};

static enum order poll(struct search *search)
{
    struct side_search *side = CONTAINER_OF(search, struct side_search, search);
    if (side->outcome != TRIAL_DECIDED)
        return ORDER_STOP;
    const uint64_t budget = side->trial->budget;
    const bool spent = search->guesses > budget;
    if (spent && side->trial->renew)
        side->trial->renew(side->trial, side->whole);
    if (side->whole->poll(side->whole) == ORDER_STOP)
        side->outcome = TRIAL_STOPPED;
    else if (spent && side->trial->budget == budget)
        side->outcome = TRIAL_OVER_BUDGET;
    return side->outcome == TRIAL_DECIDED ? ORDER_GO_ON : ORDER_STOP;
}

static bool found(struct search *search, const uint8_t *cells, uint64_t count)
{
    struct trial *trial = CONTAINER_OF(search, struct side_search, search)->trial;
    if (cells && trial->solutions == 0)
        memcpy(trial->first, cells, shape_cells(search->shape));
    trial->solutions += count;
    return trial->solutions < trial->limit;
}

enum trial_outcome trial_run(struct trial *trial, struct search *whole)
{
    struct side_search side = {*whole, whole, trial, TRIAL_DECIDED};
    side.search.limit = trial->limit;
    side.search.listing = side.search.shown_one = false;
    side.search.guesses = 0;
    side.search.poll = poll;
    side.search.found = found;
    side.search.give = NULL;
    trial->solutions = 0;
    const enum ending ending = trial->engine(&side.search);
    whole->guesses += side.search.guesses;
    return ending == ENDING_NO_MEMORY ? TRIAL_NO_MEMORY : side.outcome;
}

bool trial_show(const struct trial *trial, struct search *whole)
{
    whole->at_least = trial->solutions;
    whole->shown_one = true;
    return whole->found(whole, trial->first, 0);
}
