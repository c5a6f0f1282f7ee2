/* Columns of the input that are copied to the results, each a name and a value. */
#pragma once

#include "base/text.h"

struct records;

/* One piece of memory, so that it is simple to copy: each length, as a uint32_t, and its bytes. */
struct kept {
    size_t length;
    char bytes[];
};

struct kept_column {
    struct span name, value; /* the value's `data` is NULL for null */
};

/* They are gathered in `columns`, which kept_finish() frees. It gives NULL if memory runs out. */
void kept_add(struct text *columns, struct span name, struct span value);
const struct kept *kept_finish(struct text *columns, struct records *records);

/* These take NULL for none. Start `at` from 0; it returns false after the last. */
bool kept_next(const struct kept *kept, size_t *at, struct kept_column *column);
struct span kept_value(const struct kept *kept, struct span name);

static inline size_t kept_size(const struct kept *kept)
{
    return kept ? sizeof *kept + kept->length : 0;
}

/* Names are matched in any letter case. */
static inline bool names_match(struct span a, struct span b)
{
    return a.length == b.length && a.length && strncasecmp(a.data, b.data, a.length) == 0;
}
