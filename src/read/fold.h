/* Characters that stand for ASCII in a grid: full-width digits, odd spaces, box
 * drawing, bullets. */
#pragma once

#include "base/span.h"

/* Rewrites them in place, and returns what is left of the text. Other characters stay. */
struct span fold_to_ascii(char *text, size_t length);
