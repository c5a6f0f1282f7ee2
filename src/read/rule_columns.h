/* Columns and keys that state a puzzle's rules apart from the puzzle. */
#pragma once

#include "grid/records.h"

/* Call it for each, once the puzzle has been read. What cannot be applied is an omission. */
void apply_rule_column(struct record *record, struct span name, struct span value,
                       struct records *records);
