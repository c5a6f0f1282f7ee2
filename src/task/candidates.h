/* What the task `candidates` leaves in each record's `result.details`. */
#pragma once

#include "task/task.h"

/* Both arrays have an entry for each cell, and are NULL for a record that is an error. */
struct true_candidates {
    /* The values that it has in some solution, and any that are undecided. */
    candidates *marks;
    /* Those that were neither seen in a solution nor ruled out by the timeout. */
    candidates *undecided;

    /* The rest belongs to candidates.c. */
    struct diagram_cell *drawn;
    struct text line, undecided_cells;
};

extern const struct task task_candidates;
