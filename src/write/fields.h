/* What the formats that have columns must agree on. */
#pragma once

#include "write/format.h"

/* Adds what one of the `kept` columns is called in a result: `input_status`, if it was `status`. */
void name_kept_column(const struct report *report, const struct kept *kept,
                      struct kept_column column, struct text *out);
/* A header is written before later records are known, and they may have values that it lacks. */
void warn_of_lost_columns(const struct kept *header, const struct record *record,
                          struct warnings *warnings);
