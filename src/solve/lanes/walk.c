#include "solve/lanes/walk.h"

/*
 * A round has a fixed cost of three or four passes, and a lane that is still moving at its end
 * needs another. So puzzles that yield to long runs of singles want many passes, and those that
 * need a guess every few cells want few.
 */
static const char *const schedules[] = {"Fq", "Fqq", "FTqq", "qqFTqFq"};

/* A round moves the effort by at most one, so crossing a schedule takes several rounds. */
enum { EFFORT_STEP = 8, FIRST_SCHEDULE = 3 };

enum { TOO_MANY_MOVING = 25, TOO_FEW_MOVING = 15 }; /* per cent */

void walk_init(struct walk *walk, const struct kernel *kernel)
{
    walk->kernel = kernel;
    walk->effort = FIRST_SCHEDULE * EFFORT_STEP;
    walk->lanes.busy = walk->lanes.marked = (struct lane_set){0};
    walk->lanes.marks_changed = true;
    walk->lanes.diving = false;
    stacks_init(&walk->lanes.stacks);
    for (size_t lane = 0; lane < kernel->lanes; lane++)
        walk->lanes.offset[lane] = (uint16_t)sheet_offset(kernel->lanes, lane, 0);
    memset(walk->lanes.guesses, 0, sizeof walk->lanes.guesses);
    memset(walk->lanes.sheet, 0,
           SHEET_ROWS * 9 * kernel->lanes / 8); /* a round reads idle lanes too */
}

void walk_start_from(struct walk *walk, uint64_t lane, const candidates allowed[81])
{
    uint8_t clues[81 + CELLS_SLACK] = {0};
    struct marks marks;
    const bool marked = split_candidates(allowed, clues, &marks);
    walk_start(walk, lane, clues);
    if (marked)
        walk_set_marks(walk, lane, &marks);
}

struct round_outcome walk_round(struct walk *walk, enum interest interest)
{
    struct round_outcome outcome;
    walk->kernel->round(&walk->lanes, schedules[walk->effort / EFFORT_STEP], &outcome);
    for (unsigned i = 0; i < LANE_WORDS; i++) {
        if (interest == SEE_ALL)
            outcome.mirrored.word[i] = 0;
        if (interest != SEE_NONE)
            outcome.twins.word[i] = 0;
        outcome.stuck.word[i] &= ~outcome.mirrored.word[i];
        outcome.mirrored.word[i] &= ~outcome.twins.word[i];
        outcome.solved.word[i] |= outcome.twins.word[i];
    }
    EACH_LANE (lane, outcome.twins)
        walk->lanes.sheet[doublings_in_sheet(walk, lane)]++;
    walk->kernel->move_on(&walk->lanes, &outcome);
    const unsigned share = outcome.moving_percent;
    walk->effort += share > TOO_MANY_MOVING && walk->effort + 1 < EFFORT_STEP * COUNT_OF(schedules);
    walk->effort -= share < TOO_FEW_MOVING && walk->effort > 0;
    return outcome;
}
