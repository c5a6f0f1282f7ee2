/* Running a whole job in memory. */
#pragma once

#include "job/plan.h"

/* A file in memory with these contents, positioned at its start. */
int memory_file(struct span contents);
struct job_options default_options(const char *task, const char *format);
/* Runs a plan that writes to `output`. Returns what that then holds, and closes it. */
char *run_plan(struct job_plan plan, int output, unsigned threads);
/* Returns the result, for the caller to free. */
char *run_job(struct span input, struct job_options options, unsigned threads);
