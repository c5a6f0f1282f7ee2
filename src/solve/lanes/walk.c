#include "solve/lanes/walk.h"

/*
 * A round has a fixed cost of three or four passes, and a lane that is still moving at its end
 * needs another. So puzzles that yield to long runs of singles want many passes, and those that
 * need a guess every few cells want few.
 */
static const char *const schedules[] = {"Fq", "FF", "FFq", "FqFq", "FqqFqqq"};

/* A round moves the effort by at most one, so crossing a schedule takes several rounds. */
enum { EFFORT_STEP = 8, FIRST_SCHEDULE = 3 };

enum { TOO_MANY_MOVING = 33, TOO_FEW_MOVING = 10 }; /* per cent */

void walk_init(struct walk *walk, const struct kernel *kernel)
{
    walk->kernel = kernel;
    walk->effort = FIRST_SCHEDULE * EFFORT_STEP;
    walk->busy = walk->marked = (struct lane_set){0};
    memset(&walk->no_marks, 0xff, sizeof walk->no_marks);
    /* A round works on idle lanes too. Until they are first used, they share one node. */
    walk->unused = (struct node){0};
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        walk->lanes.top[lane] = walk->bottom[lane] = &walk->unused;
        walk->lanes.marks[lane] = &walk->no_marks;
        walk->lanes.guesses[lane] = 0;
    }
}

void walk_start_from(struct walk *walk, uint64_t lane, const candidates allowed[81])
{
    if (node_of_candidates(walk_start(walk, lane), &walk->own_marks[lane], allowed))
        walk_use_own_marks(walk, lane);
}

static unsigned count_lanes(const struct lane_set *set)
{
    unsigned count = 0;
    for (unsigned i = 0; i < LANE_WORDS; i++)
        count += (unsigned)__builtin_popcountll(set->word[i]);
    return count;
}

struct round_outcome walk_round(struct walk *walk, enum interest interest)
{
    struct round_outcome outcome;
    struct lane_set moving;
    uint64_t marked = 0;
    for (unsigned i = 0; i < LANE_WORDS; i++)
        marked |= walk->marked.word[i] & walk->busy.word[i];
    walk->lanes.marked = marked != 0;
    walk->kernel->round(&walk->lanes, schedules[walk->effort / EFFORT_STEP], &outcome);
    for (unsigned i = 0; i < LANE_WORDS; i++) {
        const uint64_t busy = walk->busy.word[i];
        moving.word[i] =
            busy & ~(outcome.dead.word[i] | outcome.solved.word[i] | outcome.stuck.word[i]);
        outcome.dead.word[i] &= busy;
        outcome.mirrored.word[i] &= interest == SEE_ALL ? 0 : busy;
        outcome.stuck.word[i] &= busy & ~outcome.mirrored.word[i];
        outcome.twins.word[i] &= interest == SEE_NONE ? busy : 0;
        outcome.mirrored.word[i] &= ~outcome.twins.word[i];
        outcome.solved.word[i] = (outcome.solved.word[i] & busy) | outcome.twins.word[i];
    }
    EACH_LANE (lane, outcome.twins)
        walk->lanes.top[lane]->doublings++;
    walk->kernel->guess(&walk->lanes, &outcome);
    const unsigned share = 100 * count_lanes(&moving) / count_lanes(&walk->busy);
    walk->effort += share > TOO_MANY_MOVING && walk->effort + 1 < EFFORT_STEP * COUNT_OF(schedules);
    walk->effort -= share < TOO_FEW_MOVING && walk->effort > 0;
    return outcome;
}
