/* Names for the sheets of one workbook, which Excel will accept. */
#pragma once

#include "base/text.h"

enum { LONGEST_SHEET_NAME = 31 }; /* in units of UTF-16 */

/* All zero to begin with. */
struct sheet_names {
    char last[3 * LONGEST_SHEET_NAME + 1];
    void *taken; /* a tree of tsearch(3) */
};

/* Sets `last` to a new name, as near the wanted one as can be. False if memory has run out. */
bool sheet_names_add(struct sheet_names *names, struct span wanted);
void sheet_names_free(struct sheet_names *names);
