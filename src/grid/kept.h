/* Columns of the input that are copied to the results, each a name and a value. */
#pragma once

#include "base/text.h"

struct records;

/* One piece of memory, so that it is simple to copy: for each column a byte of flags, and then
 * its name and its value, each after its length as a uint32_t. */
struct kept {
    size_t length;
    char bytes[];
};

/*
 * A workbook gives a table's row back whole, so then the puzzle's column, the id's and those with
 * no name are here too, in their places. Only kept_next_in_row() shows those.
 */
enum __attribute__((packed)) kept_use { KEPT_ONLY, KEPT_AS_PUZZLE, KEPT_AS_ID, KEPT_UNNAMED };

struct kept_column {
    struct span name, value; /* the value's `data` is NULL for null */
    bool is_json;            /* a number, true, false, a list or an object, as JSON has it */
    bool is_answer;          /* the record's answer came from it */
    enum kept_use use;
};

/* They are gathered in `columns`, which kept_finish() frees. It gives NULL if memory runs out. */
void kept_add_column(struct text *columns, struct kept_column column);
const struct kept *kept_finish(struct text *columns, struct records *records);

static inline void kept_add(struct text *columns, struct span name, struct span value)
{
    kept_add_column(columns, (struct kept_column){.name = name, .value = value});
}

/* These take NULL for none. Start `at` from 0; it returns false after the last. */
bool kept_next(const struct kept *kept, size_t *at, struct kept_column *column);
bool kept_next_in_row(const struct kept *kept, size_t *at, struct kept_column *column);
/* These two give a column whose name is a NULL span if there is none. */
struct kept_column kept_used_as(const struct kept *kept, enum kept_use use);
/* Finds a column by its exact name, quickest if they are asked for in order. Start `at` from 0. */
struct kept_column kept_follow(const struct kept *kept, size_t *at, struct span name);

static inline size_t kept_size(const struct kept *kept)
{
    return kept ? sizeof *kept + kept->length : 0;
}

/* Names are matched in any letter case. */
static inline bool names_match(struct span a, struct span b)
{
    return a.length == b.length && a.length && strncasecmp(a.data, b.data, a.length) == 0;
}
