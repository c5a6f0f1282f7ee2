/*
 * For a 9x9 puzzle under the classic rules that is not yet known to have two solutions. Trials with
 * a budget come first. If one finds several and cannot finish, the count starts afresh in an engine
 * that is made for it. If none decides, the general engine gets all the time and threads it needs.
 */
#include "base/macros.h"
#include "solve/engines.h"
#include "solve/trial.h"

enum { FEW_SOLUTIONS = 32 };

static enum ending report(struct search *search, const struct trial *trial,
                          enum trial_outcome outcome)
{
    if (trial->solutions == 0)
        return trial_ending(outcome);
    const uint8_t *cells = search_wants_cells(search) ? trial->first : NULL;
    return search->found(search, cells, trial->solutions) ? trial_ending(outcome) : ENDING_STOPPED;
}

static enum ending try_in_turn(struct search *search, struct trial *trials, size_t count)
{
    for (struct trial *trial = trials; trial < trials + count && !search->listing; trial++) {
        trial->limit = MIN(search->limit, FEW_SOLUTIONS);
        const enum trial_outcome outcome = trial_run(trial, search);
        const bool cut_short = outcome == TRIAL_OVER_BUDGET ||
                               (outcome == TRIAL_DECIDED && trial->solutions >= trial->limit);
        if (cut_short && trial->solutions > 1 && trial->solutions < search->limit)
            return trial_show(trial, search) ? search_bands_or_lanes(search) : ENDING_STOPPED;
        if (outcome != TRIAL_OVER_BUDGET)
            return report(search, trial, outcome);
    }
    return search_general(search);
}

/* The sparsest puzzles have the longest counts, and use up the lanes' budget before any lane is
 * deep enough to have a solution. */
enum ending search_clues(struct search *search)
{
    struct trial trial = {.engine = search_general, .budget = 4096};
    return search->limit > 2 ? try_in_turn(search, &trial, 1) : search_general(search);
}

/* The lanes are about ten times as quick on hard marks. But marks can hide a small contradiction
 * that the lanes, which branch on cells, come to last. */
enum ending search_marks_with(struct search *search, struct marks_budgets budgets)
{
    struct trial trials[] = {
        {.engine = search_general, .budget = budgets.general},
        {.engine = search_lanes, .budget = budgets.lanes},
    };
    return try_in_turn(search, trials, COUNT_OF(trials));
}

enum ending search_marks(struct search *search)
{
    return search_marks_with(search, (struct marks_budgets){.general = 200, .lanes = 1000000});
}
