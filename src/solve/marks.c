/*
 * The engine for 9x9 pencil marks. Few cells are down to two candidates, so the general engine's
 * branching saves little and the lanes are about ten times as quick. But marks can also hide a
 * small contradiction that the lanes, which branch on cells, come to last. So the two take turns.
 */
#include "base/macros.h"
#include "solve/engines.h"
#include "solve/trial.h"

static enum ending report(struct search *search, const struct trial *trial,
                          enum trial_outcome outcome)
{
    if (trial->solutions == 0)
        return trial_ending(outcome);
    const uint8_t *cells = search_wants_cells(search) ? trial->first : NULL;
    return search->found(search, cells, trial->solutions) ? trial_ending(outcome) : ENDING_STOPPED;
}

enum ending search_marks_with(struct search *search, struct marks_budgets budgets)
{
    if (search->listing)
        return search_general(search);
    const uint64_t limit = MIN(search->limit, 2);
    struct trial trials[] = {
        {.engine = search_general, .limit = limit, .budget = budgets.general},
        {.engine = search_lanes, .limit = limit, .budget = budgets.lanes},
    };
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        const enum trial_outcome outcome = trial_run(&trials[i], search);
        if (trials[i].solutions >= limit && trials[i].solutions < search->limit)
            return search_bands_or_lanes(search);
        if (outcome != TRIAL_OVER_BUDGET)
            return report(search, &trials[i], outcome);
    }
    return search_general(search);
}

enum ending search_marks(struct search *search)
{
    return search_marks_with(search, (struct marks_budgets){.general = 200, .lanes = 1000000});
}
