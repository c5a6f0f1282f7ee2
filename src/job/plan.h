/* Putting a job together from the settings in force. */
#pragma once

#include "job/destination.h"
#include <limits.h>

#include "job/file_source.h"
#include "job/job.h"

/* Plain data, so that a job can keep a copy. */
struct job_options {
    const struct task *task;
    struct task_options work;
    struct read_options read;
    struct write_options write;
    struct shard shard;
    char against[2 * PATH_MAX]; /* files for the task to study, with a newline after each */
};

/*
 * For a job that writes to a descriptor, which stays open. `source` may be NULL. `resume` is NULL,
 * or a checkpoint of the same job, and the descriptor then stands at its `output_bytes`.
 */
struct job_plan plan_to_file(struct source *source, const struct job_options *options,
                             struct destination output, const struct checkpoint *resume);
/* The same, with files as the source. The inputs must stay until the job is done. */
struct job_plan plan_for_files(const struct input *inputs, size_t count,
                               const struct job_options *options, struct destination output,
                               const struct checkpoint *resume);

static inline bool takes_first_only(const struct job_options *options)
{
    return options->task->first_unless_all && !options->work.all && !options->shard.parts;
}

static inline bool job_uses_seed(const struct job_options *options)
{
    return options->task->uses_seed && options->task->uses_seed(&options->work);
}
