/* Whether a value in brackets is one record, or many. A value has the same answer at any size. */
#pragma once

#include "read/notation/value.h"
#include "read/options.h"

enum content_kind {
    CONTENT_NOTHING,
    CONTENT_ROW,        /* of a grid, whose other rows are values beside it */
    CONTENT_VALUE,      /* a puzzle, sound or damaged, and no more */
    CONTENT_ENTRY,      /* a puzzle with other fields */
    CONTENT_SEVERAL,    /* an object with a puzzle under each of several keys that say nothing */
    CONTENT_COLLECTION, /* its members are to be taken one by one */
};

struct content {
    enum content_kind kind;
    struct probe first; /* its first puzzle with blanks, or else its first full grid */
    bool by_columns;    /* a collection whose members are columns of one table */
    bool is_typical;    /* so a value of the same build needs no look */
};

/* `listed` says that it is an element of a list. */
struct content content_of(const struct tree_node *value, bool listed,
                          const struct read_options *options, struct records *records);

static inline bool has_blanks(struct probe probe)
{
    return probe.holding > HOLDS_FULL_GRID;
}

/* pandas writes a column as an object whose keys are the rows' numbers. */
static inline bool is_row_number(struct span key)
{
    return key.length && is_digit(key.data[0]);
}
