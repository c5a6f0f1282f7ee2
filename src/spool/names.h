/* The rules for file names. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef char file_name[NAME_MAX + 1];

/* True for what a sender will rename when it has finished. */
bool name_is_temporary(const char *name);
/* input7.txt -> output7.txt, monday.txt -> monday.output.txt */
void name_of_result(const char *input, const char *extension, file_name result);
/* output.txt -> output.2.txt */
void name_with_number(const char *name, uint64_t number, file_name numbered);
