/* What solutions a puzzle would have if it were changed a little. */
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

enum finding { FOUND, NONE_EXISTS, NOT_FOUND_IN_TIME /* or the batch is out of memory */ };

/* Looks for any one solution. It needs room for CELLS_SLACK after it. */
enum finding find_solution(struct task_batch *batch, const struct puzzle *puzzle, uint8_t *solution,
                           struct turn *turn);
/* The same with that value in that cell, whatever its clue and its pencil marks say. */
enum finding find_solution_with(struct task_batch *batch, const struct puzzle *puzzle,
                                unsigned cell, unsigned value, struct turn *turn);
