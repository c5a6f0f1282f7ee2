/* A source and a sink in the caller's memory. Both callbacks are called on many threads at once. */
#pragma once

#include "job/job.h"

/* Adds the record of that number, from 0. Its `origin.index` will be one more. */
typedef void record_loader(void *context, size_t number, struct records *records);
typedef void record_storer(void *context, const struct record *record);

/* Its pieces are cut to suit the pool, if there is one. NULL if memory has run out. */
struct source *memory_source_create(struct pool *pool, size_t count, record_loader *load,
                                    void *context);

/*
 * Runs a plan that has no sink, and waits for it; so it is not for a worker to call. If `cancel` is
 * not NULL, the job is cancelled once that is nonzero. With no pool, this thread does all the work,
 * and so cannot watch `cancel`.
 */
void run_to_memory(struct pool *pool, struct job_plan plan, record_storer *store, void *context,
                   const volatile int *cancel, struct job_outcome *outcome);
