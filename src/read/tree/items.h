/* The parallel step for values in brackets. Each passage is one value, and makes one record. */
#pragma once

#include "read/reading.h"

/* A puzzle and no more. */
void parse_value(struct parser *parser, const struct passage *passage);
/* An object, or a list of fields. If the passage has a context, that is `struct field_names` for
 * the list's elements. */
void parse_entry(struct parser *parser, const struct passage *passage);

struct field_names {
    size_t count;
    struct span items[];
};
