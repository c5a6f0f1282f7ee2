/* The files named on the command line. */
#pragma once

#include "cli/cli.h"
#include "cli/output.h"

struct files {
    struct input *inputs;
    size_t count;
    uint64_t bytes; /* of all inputs; 0 if one is a pipe */
    bool all_seekable;
    mode_t mode; /* that a new output may have */
    struct output output;
};

/* Checks every input before it opens the output. False, having said why; close them even then. */
bool files_open(struct files *files, const struct invocation *invocation);
void files_close(struct files *files);
