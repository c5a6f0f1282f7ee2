/* Rows whose blanks or borders are characters that mean something else in other files. */
#pragma once

#include "base/span.h"

enum { RESPELL_BYTES = 128 };

/* The line with dots for blanks and spaces between cells, in `room`; or else a NULL span. */
struct span respell_row(struct span line, char room[RESPELL_BYTES]);
