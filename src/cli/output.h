/*
 * A command's output. A regular file is written under a hidden name beside it, and replaced only
 * when the run has reached its end. Functions that fail have said why.
 */
#pragma once

#include <limits.h>
#include <sys/types.h>

#include "job/destination.h"

struct output {
    struct destination destination;
    const char *path; /* NULL for standard output */
    const char *name; /* for messages */
    bool staged;
    mode_t mode;           /* of a new file, before the umask */
    char target[PATH_MAX]; /* the path, with symbolic links followed */
};

/* `path` may be NULL or "-". There is one output in a process. Close it even if this fails. */
bool output_open(struct output *output, const char *path, mode_t mode);
bool output_commit(struct output *output);
/* Without a commit, leaves the old file as it was. */
void output_close(struct output *output);
