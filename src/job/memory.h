/* A source and a sink in the caller's memory. */
#pragma once

#include "job/job.h"

/* Both functions are called on many threads at once. */
struct memory {
    size_t count;
    /* Adds the record of that number, from 0. It need have no room for a solution. */
    void (*load)(void *context, size_t number, struct records *records);
    /* The record's `origin.index` is one more than its number. */
    void (*store)(void *context, const struct record *record);
    void *context;
};

/* Waits for the job, and so is not for a worker to call. Returns 0 or an errno value. */
int run_in_memory(struct pool *pool, const struct task *task, const struct task_options *options,
                  const struct memory *memory);
