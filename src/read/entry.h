/* From named fields to a record, whichever syntax they came in. */
#pragma once

#include "read/grading.h"

struct entry_reader {
    const struct read_options *options;
    struct grading *grading;
    struct records *out;
    bool in_workbook;
};

/* Adds one record, which may point into the fields' texts, but not into the tree. */
struct record *read_entry(const struct entry_reader *reader, const struct tree_node *entry,
                          const struct roles *roles, enum form form);
