/* The rules for file names. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef char file_name[NAME_MAX + 1];

/* Such names are never inputs, whatever the patterns say, since the spool's own files have them. */
static inline bool name_is_hidden(const char *name)
{
    return name[0] == '.';
}

/* True if it is hidden, or matches a shell pattern in any letter case. Each is on a line. */
bool name_is_ignored(const char *name, const char *patterns);
/* True if any part of the path is ignored. */
bool path_is_ignored(const char *path, const char *patterns);
/* input7.txt -> output7.txt, monday.txt -> monday.output.txt */
void name_of_result(const char *input, const char *extension, file_name result);
/* output.txt -> output.2.txt */
void name_with_number(const char *name, uint64_t number, file_name numbered);
