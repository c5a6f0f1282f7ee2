/*
 * A command's output. A regular file is written under a hidden name beside it, and replaced only
 * when the run has reached its end. Functions that fail have said why.
 */
#pragma once

#include <limits.h>

#include "job/destination.h"
#include "write/format.h"

struct output {
    struct destination destination;
    const char *path; /* NULL for standard output */
    const char *name; /* for messages */
    bool staged;
    char target[PATH_MAX]; /* the path, with symbolic links followed */
};

/* `path` may be NULL or "-". There is one output in a process. Close it even if this fails. */
bool output_open(struct output *output, const char *path);
bool output_commit(struct output *output);
/* Without a commit, leaves the old file as it was. */
void output_close(struct output *output);

/* The format that has the name's extension, before any `.gz` or `.zst`; else NULL. */
const struct format *format_of_name(const char *path);
