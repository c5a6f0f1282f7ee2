/* From named fields to a record, whichever syntax they came in. */
#pragma once

#include "read/grading.h"
#include "read/missing.h"

struct entry_reader {
    const struct read_options *options;
    struct grading *grading;
    struct records *out;
    bool in_workbook;
};

/* Adds one record, which may point into the fields' texts, but not into the tree. */
struct record *read_entry(const struct entry_reader *reader, const struct tree_node *entry,
                          const struct roles *roles, enum form form);
/* The same for a puzzle that has no fields beside it. The keys of an f-puzzles object are part of
 * its notation, and only its id is kept. */
void read_bare_value(const struct entry_reader *reader, const struct tree_node *value);
