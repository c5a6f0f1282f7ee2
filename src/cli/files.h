/* The files named on the command line. Functions that fail have said why. */
#pragma once

#include "cli/cli.h"

struct files {
    struct job_input *inputs;
    size_t count;
    uint64_t bytes; /* of all inputs; 0 if one is a pipe */
    bool all_seekable;
    int output;
    const char *output_name;
};

/* Makes sure that every input can be read before it touches the output. */
bool files_open(struct files *files, const struct invocation *invocation);
bool files_close(struct files *files);

/* Runs one job on them, and waits for it. `pool` may be NULL, with errno saying why. */
enum exit_status run_job(struct pool *pool, const struct job_options *options,
                         const struct files *files);
