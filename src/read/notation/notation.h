/*
 * Notations: ways to write one puzzle as one word or value, other than cell by cell. A notation is
 * read alone on a line, among the line's words, in a table's field and in a JSON string.
 */
#pragma once

#include "grid/records.h"
#include "read/tree/tree.h"

struct notation {
    /* Tells this notation, even if damaged, from all else. It must be quick to say no. */
    bool (*recognises)(struct span text);
    /* Sets the record's puzzle, in memory from `records`, or rejects the record. It runs on many
     * threads at once, and the text does not outlive the call. */
    void (*parse)(struct span text, struct record *record, struct records *records);
    bool omits_boxes;  /* so a setting or a note may give other boxes than the usual */
    bool only_refuses; /* so any puzzle that stands beside it is preferred */
};

extern const struct notation hodoku_notation, link_notation;

/* These give NULL if no notation recognises it. */
const struct notation *notation_of(struct span text);
const struct notation *readable_notation_of(struct span text);

/* The one notation that is also read from a tree. Its keys are no columns. */
bool is_fpuzzles_object(const struct tree_node *object);
