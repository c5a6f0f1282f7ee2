/* How many solutions a puzzle would have if one of its cells were changed. */
#pragma once

#include "task/task.h"

struct change {
    uint16_t cell;
    uint8_t value;     /* 0 takes its clue out */
    uint8_t solutions; /* 0, 1, or 2 for more */
};

/* Fills in each one's `solutions`. False if the turn has ended, or the batch is out of memory. */
bool try_changes(struct task_batch *batch, const struct puzzle *puzzle, struct change *changes,
                 size_t count, struct turn *turn);
