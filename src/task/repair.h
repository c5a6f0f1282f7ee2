/* What would give one solution to a puzzle that has none, or several. */
#pragma once

#include "task/task.h"

enum remedy { ADD_CLUES, REMOVE_CLUES, RESTORE_MARKS, CHANGE_RULES };

struct repair {
    enum remedy remedy; /* what is to be done with `clues` */
    bool any_one;       /* of the clues will do; else all are needed */
    bool marks_aside;   /* the clues were judged without the puzzle's pencil marks */
    unsigned clue_count, open_count;
    struct repair_cell {
        uint16_t cell;
        uint8_t value;
    } clues[MAX_CELLS], open[MAX_CELLS]; /* the second: cells in which solutions differ */
};

/* The answer does not depend on the engine. False if the turn has ended, or memory has run out. */
bool find_repair(struct task_batch *batch, const struct record *record, struct repair *repair,
                 struct turn *turn);
/* The same, but only the clues that each mend an unsolvable puzzle alone. There may be none. */
bool find_faulty_clues(struct task_batch *batch, const struct puzzle *puzzle, struct repair *repair,
                       struct turn *turn);
/* In words, as a sentence without its capital and its full stop. */
void repair_describe(const struct repair *repair, const struct puzzle *puzzle, struct text *out);
