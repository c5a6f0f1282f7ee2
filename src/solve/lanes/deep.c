/* All the lanes on one 9x9 puzzle: for long lists, and the counts that bands do not suit. */
#include "solve/engines.h"
#include "solve/lanes/walk.h"

static unsigned count_triads(const struct node *node)
{
    uint64_t words[sizeof *node / 8];
    memcpy(words, node, sizeof words);
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        count += (unsigned)__builtin_popcountll(words[i]);
    return count;
}

/* Gives away the waiting branch with the most triads, so that the taker is busy for long. */
static void share(struct search *search, struct walk *walk)
{
    uint64_t richest = 0;
    unsigned most = 0;
    EACH_LANE (lane, walk->lanes.busy) {
        const unsigned count =
            walk_has_branch(walk, lane) && !walk_oldest_branch(walk, lane)->doublings
                ? count_triads(walk_oldest_branch(walk, lane))
                : 0;
        if (count > most) {
            most = count;
            richest = lane;
        }
    }
    if (most == 0)
        return;
    candidates branch[81];
    memcpy(branch, search->branch, sizeof branch);
    node_narrow(walk_oldest_branch(walk, richest), branch);
    if (search->give(search, branch))
        stack_take_oldest(&walk->lanes.stacks, richest);
}

/* Returns false if no more solutions are wanted. */
static bool report(struct search *search, const struct walk *walk, const struct lane_set *solved)
{
    uint64_t unseen = 0;
    EACH_LANE (lane, *solved) {
        if (!search_wants_cells(search)) {
            unseen += walk_solutions(walk, lane);
            continue;
        }
        uint8_t cells[81 + CELLS_SLACK];
        walk->kernel->get_solution(&walk->lanes, lane, cells);
        if (!search->found(search, cells, walk_solutions(walk, lane)))
            return false;
    }
    return unseen == 0 || search->found(search, NULL, unseen);
}

static void leave_nodes(struct walk *walk, const struct lane_set *finished)
{
    EACH_LANE (lane, *finished)
        if (!walk_backtrack(walk, lane))
            lane_remove(&walk->lanes.busy, lane);
}

static uint32_t take_all_guesses(struct walk *walk)
{
    uint32_t guesses = 0;
    /* Idle lanes too, since a fixed count makes it a vector loop. */
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        guesses += walk_take_guesses(walk, lane);
    return guesses;
}

static enum ending explore(struct search *search, struct walk *walk)
{
    while (!no_lanes(&walk->lanes.busy)) {
        const struct lane_set idle = walk_idle_lanes(walk);
        struct lane_set donors = walk->lanes.busy;
        EACH_LANE (lane, idle)
            if (walk_steal(walk, lane, &donors) < 0)
                break;

        const enum order order = search->poll(search);
        if (order == ORDER_STOP)
            return ENDING_STOPPED;
        if (order == ORDER_SHARE)
            share(search, walk);

        const enum interest unlisted = search->shown_one ? SEE_NONE : SEE_SOME;
        const struct round_outcome outcome = walk_round(walk, search->listing ? SEE_ALL : unlisted);
        search->guesses += take_all_guesses(walk);
        if (!report(search, walk, &outcome.solved))
            return ENDING_STOPPED;
        leave_nodes(walk, &outcome.solved);
        leave_nodes(walk, &outcome.exhausted);
    }
    return ENDING_EXHAUSTED;
}

enum ending search_lanes(struct search *search)
{
    struct walk *walk = aligned_alloc(_Alignof(struct walk), sizeof *walk);
    if (!walk)
        return ENDING_NO_MEMORY;
    walk_init(walk, search->kernel);
    walk_start_from(walk, 0, search->branch);
    const enum ending ending = explore(search, walk);
    free(walk);
    return ending;
}
