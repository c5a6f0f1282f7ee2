/* The table of tasks. Each is a command, and a value of the setting `task`. */
#include "task/task.h"

extern const struct task task_check, task_compare, task_hint, task_canon, task_dedupe, task_shuffle,
    task_minimize, task_candidates;

const struct task *const tasks[] = {
    &task_solve,      &task_count, &task_check,  &task_compare, &task_rate,     &task_hint,
    &task_candidates, &task_canon, &task_dedupe, &task_shuffle, &task_minimize, NULL,
};
