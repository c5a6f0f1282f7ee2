/*
 * New puzzles. Drafts are numbered, and each depends only on its number and the request; those that
 * meet it are taken in order, so the result does not depend on threads or kernel.
 */
#pragma once

#include "generate/request.h"
#include "job/source.h"
#include "task/task.h"

/*
 * The request must be possible. The records come solved, and a piece's `bytes_read` counts them.
 * The source fails with ETIMEDOUT if it goes for the options' timeout without finding a puzzle.
 * NULL if memory has run out.
 */
struct source *generate_source_create(const struct request *request,
                                      const struct solve_options *options);

/* Does nothing to them, and has `line` and `grid` write the puzzles alone. */
extern const struct task task_bare;
