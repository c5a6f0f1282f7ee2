/* What the formats that have columns must agree on. */
#pragma once

#include "write/format.h"

/* Adds what one of the `kept` columns is called in a result: `input_status`, if it was `status`. */
void name_kept_column(const struct report *report, const struct kept *kept, struct span name,
                      struct text *out);
