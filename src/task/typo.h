/* The clue that was probably mistyped, for a puzzle that has no solution. */
#pragma once

#include "task/task.h"

/* Gives the record a message like "solvable without r1c3", if one clue is at fault. */
bool name_typo(struct task_batch *batch, struct record *record, struct turn *turn);
