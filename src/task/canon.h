#pragma once

#include "task/task.h"

/* What a result of task_canon has as its `details`. */
struct canon_details {
    uint32_t automorphisms; /* 0 if the record is an error */
    uint8_t form[81 + CELLS_SLACK];
};

extern const struct task task_canon;
