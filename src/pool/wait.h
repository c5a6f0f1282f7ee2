/* For callers that would rather wait than be called back. */
#pragma once

#include "pool/batch.h"

/*
 * Gives each pending record a verdict; each needs room for a solution. Returns false if memory has
 * run out. Not to be called from a worker.
 */
bool solve_and_wait(struct pool *pool, const struct solve_options *options, struct record *records,
                    size_t count);
