/* Running one job, and waiting for it. */
#pragma once

#include "cli/files.h"

/*
 * Shows its progress, commits its output, says what went wrong, and judges it. `extent` is the
 * `bytes_read` of the source's last piece, or 0 if that is not known.
 */
enum exit_status run_in_foreground(const struct invocation *invocation,
                                   const struct job_options *options, const struct job_plan *plan,
                                   struct files *files, uint64_t extent);
/* The job options in force, with the shard, and the format that the output's name asks for. */
bool read_job_options(const struct invocation *invocation, struct job_options *options);
/* Before the work begins, so that a run which is killed can be repeated. */
void tell_seed(const struct invocation *invocation);
/* Of a job that has reached its end. */
enum exit_status exit_status_of(const struct tally *tally);
