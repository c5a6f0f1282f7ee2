/*
 * New puzzles. Drafts are numbered, and each depends only on its number and the seed; those of the
 * right level are taken in order, so the result does not depend on threads or kernel.
 */
#pragma once

#include "generate/draft.h"
#include "job/source.h"
#include "task/task.h"

struct generate_options {
    const struct kernel *kernel;
    uint64_t count, seed;
    enum level level;
    enum symmetry symmetry;
};

/* Its records come solved, and a piece's `bytes_read` counts them. NULL if memory has run out. */
struct source *generate_source_create(const struct generate_options *options);

/* Does nothing to them, and has `line` and `grid` write the puzzles alone. */
extern const struct task task_bare;
