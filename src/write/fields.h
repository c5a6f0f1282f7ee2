/* What the formats that have columns must agree on. */
#pragma once

#include "write/format.h"

/* Adds what one of the `kept` columns is called in a result: `input_status`, if it was `status`. */
void name_kept_column(const struct report *report, const struct kept *kept,
                      struct kept_column column, struct text *out);

/*
 * A header is written before later records are known. The values that it has no column for go into
 * one last column, as an object of JSON. This adds that object, or nothing if there are none.
 */
#define OTHER_COLUMNS "other_columns"
void gather_other_columns(const struct kept *header, const struct kept *own, struct text *out);
