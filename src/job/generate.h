/*
 * Making puzzles. Drafts are numbered, and each depends only on its number and the seed; those of
 * the right level are taken in order, so the result does not depend on threads or kernel.
 */
#pragma once

#include "pool/batch.h"
#include "rate/draft.h"
#include "rate/rate.h"

struct generate_options {
    const struct kernel *kernel;
    uint64_t count, seed;
    enum level level;
    enum symmetry symmetry;
};

/*
 * Calls `take` with each puzzle, on the calling thread, which must not be a worker. `take` returns
 * 0 or an errno value, and so does this.
 */
int generate(struct pool *pool, const struct generate_options *options,
             int (*take)(const struct record *puzzle, void *context), void *context);
