/* Records that a task studies before it sees its own input, as `dedupe` does those of `against`. */
#pragma once

#include "task/task.h"

struct references {
    /* Shows them all to the task's `study`. Returns 0 or an errno value. */
    int (*show)(struct references *references, const struct task *task, void *state,
                struct turn *turn);
    void (*destroy)(struct references *references);

    /* After a failure: the file at fault, and words that say more than errno's, or "". */
    const char *failed_file;
    char failure[200];
};
