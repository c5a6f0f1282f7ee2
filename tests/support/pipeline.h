/* Running a whole job in memory. */
#pragma once

#include "job/job.h"

/* A file in memory with these contents, positioned at its start. */
int memory_file(struct span contents);
struct job_options default_options(enum task_kind task, enum format format);
/* Returns the result, for the caller to free. */
char *run_job(struct span input, struct job_options options, unsigned threads);
