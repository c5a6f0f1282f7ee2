/* Characters that stand for ASCII in a grid: full-width digits, odd spaces, box
 * drawing, bullets. */
#pragma once

#include "grid/records.h"

/* Rewrites them in place, and returns what is left of the text. Other characters stay. */
struct span fold_to_ascii(char *text, size_t length);
/* The same in a copy that lasts as long as the records, unless the text is ASCII already. */
struct span folded_copy(struct span text, struct records *records);
