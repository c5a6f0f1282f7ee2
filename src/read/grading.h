/*
 * Which column `check` grades. A document has one, so that a record that lacks an answer never has
 * its reference graded instead. The choice is open for the first entries, whose records the reader
 * holds back, and is then settled for all.
 */
#pragma once

#include "read/roles.h"

struct grading {
    unsigned entries_to_see;     /* before it is settled */
    char column[MAX_NAME_BYTES]; /* as a path; "" if no named one has been seen */
    bool is_reference;
    char rival[MAX_NAME_BYTES]; /* a column beside that reference that looks like an answer */
};

enum { GRADING_HEAD_ENTRIES = 100 };

/* Returns the field to grade, or NULL. It rejects the record if it is in doubt. */
const struct tree_node *grading_choose(struct grading *grading, const struct tree_node *entry,
                                       const struct roles *roles, struct record *record,
                                       const struct read_options *options, struct records *records);
/* True if an element of the list is by itself a full grid of the size of the record's puzzle. */
bool lists_full_grid(const struct tree_node *list, struct record *record, struct records *records);
/* Brings a record that was held back into line with what has been settled. */
void grading_revise(const struct grading *grading, struct record *record);
