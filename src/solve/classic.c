/*
 * For a 9x9 puzzle under the classic rules that is not yet known to have two solutions. Trials come
 * first. If one finds several and cannot finish, the count starts afresh in an engine that is made
 * for it.
 */
#include "base/macros.h"
#include "solve/engines.h"
#include "solve/trial.h"

enum { FEW_SOLUTIONS = 32 };

static struct trial trial_of(engine *engine, const struct search *search, uint64_t budget)
{
    return (struct trial){
        .engine = engine, .limit = MIN(search->limit, FEW_SOLUTIONS), .budget = budget};
}

/* Whether the trial has settled the search, or shown that it is a count. */
static bool is_telling(const struct trial *trial, enum trial_outcome outcome)
{
    return outcome != TRIAL_OVER_BUDGET || trial->solutions > 1;
}

static enum ending conclude(struct search *search, const struct trial *trial,
                            enum trial_outcome outcome)
{
    const bool cut_short = outcome == TRIAL_OVER_BUDGET ||
                           (outcome == TRIAL_DECIDED && trial->solutions >= trial->limit);
    if (cut_short && trial->solutions < search->limit)
        return trial_show(trial, search) ? search_bands_or_lanes(search) : ENDING_STOPPED;
    if (trial->solutions == 0)
        return trial_ending(outcome);
    const uint8_t *cells = search_wants_cells(search) ? trial->first : NULL;
    return search->found(search, cells, trial->solutions) ? trial_ending(outcome) : ENDING_STOPPED;
}

/* The sparsest puzzles have the longest counts, and use up the lanes' budget before any lane is
 * deep enough to have a solution. */
enum ending search_clues(struct search *search)
{
    if (search->limit <= 2 || search->listing)
        return search_general(search);
    struct trial trial = trial_of(search_general, search, 4096);
    const enum trial_outcome outcome = trial_run(&trial, search);
    return is_telling(&trial, outcome) ? conclude(search, &trial, outcome) : search_general(search);
}

/*
 * The lanes are about ten times as quick on hard marks. But marks can hide a small contradiction
 * that the lanes, which branch on cells, come to last. So they pause now and then for a trial of
 * the general engine, and then go on from where they were. Both budgets grow at each turn.
 */
struct race {
    struct trial lanes, general;
    enum trial_outcome general_outcome;
};

enum { TURN_GROWTH = 4 };

static void give_general_a_turn(struct trial *lanes, struct search *search)
{
    struct race *race = CONTAINER_OF(lanes, struct race, lanes);
    if (lanes->solutions > 1)
        return;
    race->general.budget *= TURN_GROWTH;
    race->general_outcome = trial_run(&race->general, search);
    if (!is_telling(&race->general, race->general_outcome))
        lanes->budget *= TURN_GROWTH;
}

enum ending search_marks_with(struct search *search, struct marks_budgets budgets)
{
    if (search->listing)
        return search_general(search);
    struct race race = {.lanes = trial_of(search_lanes, search, budgets.lanes),
                        .general = trial_of(search_general, search, budgets.general)};
    race.lanes.renew = give_general_a_turn;
    race.general_outcome = trial_run(&race.general, search);
    if (!is_telling(&race.general, race.general_outcome)) {
        const enum trial_outcome outcome = trial_run(&race.lanes, search);
        if (!is_telling(&race.general, race.general_outcome))
            return conclude(search, &race.lanes, outcome);
    }
    return conclude(search, &race.general, race.general_outcome);
}

enum ending search_marks(struct search *search)
{
    return search_marks_with(search, (struct marks_budgets){.general = 200, .lanes = 500000});
}
